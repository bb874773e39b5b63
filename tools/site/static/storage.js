// The reader's answers, kept in their own browser. Two copies of the site on one host share none.

const SITE = new URL("../..", import.meta.url).pathname;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`linfit ${SITE} ${name}`)) ?? {};
  } catch {
    return {};
  }
}

// `part` is the element that says so if the browser refuses.
export function keep(name, value, part) {
  try {
    localStorage.setItem(`linfit ${SITE} ${name}`, JSON.stringify(value));
    delete part.dataset.warning;
  } catch {
    part.dataset.warning = "This browser does not let the page keep your answer for next time.";
  }
}
