// The search page. It looks through SECTIONS, which search.py wrote.

(() => {
  const GREEK = { α: "alpha", β: "beta", ε: "epsilon", η: "eta", σ: "sigma", χ: "chi" };
  const FORMULA = /\\\(.*?\\\)/g;
  const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]+/gu;

  // Chinese has no spaces, so each character with the one after it counts as a word. The last of a
  // run has none after it. A text keeps it alone, and a query needs it only if it is the whole run.
  function inPairs(run, isQuery) {
    const pairs = [...run].map((character, k, all) => character + (all[k + 1] ?? ""));
    return ` ${(isQuery && pairs.length > 1 ? pairs.slice(0, -1) : pairs).join(" ")} `;
  }

  // R², R^2, r2 and R squared all become r2, and S_{xx} becomes sxx.
  function wordsOf(text, isQuery = false) {
    const plain = text
      .replace(FORMULA, (latex) => latex.replace(/[_^]\{?/g, "").replace(/\\(hat|bar|text|var)/g, " "))
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{Mark}|\^/gu, "")
      .replace(UNSPACED, (run) => inPairs(run, isQuery))
      .replace(/\p{Script=Greek}/gu, (letter) => GREEK[letter] ?? letter)
      .replace(/\b(r|chi)[ _-]?squared?\b/g, (_, symbol) => `${symbol}2`);
    const words = plain.match(/[\p{Letter}\p{Number}_]+/gu) ?? [];
    return words.map((word) => word.replace(/(?<=..[^s])s$/, "")); // A plural finds its singular.
  }

  const query = new URLSearchParams(location.search).get("q") ?? "";
  const wanted = wordsOf(query, true);
  const isFor = (want, word) => (want.length > 3 || want.match(UNSPACED) ? word.startsWith(want) : word === want);

  // The share of the wanted words that a text has, and one more if they stand together.
  function fit(text) {
    const words = wordsOf(text);
    const found = wanted.filter((want) => words.some((word) => isFor(want, word)));
    const together = words.some((_, at) => wanted.every((want, k) => isFor(want, words[at + k] ?? "")));
    return found.length / wanted.length + together;
  }

  // The glossary's row that has the query as a name, if this section is where that is explained.
  const termIn = ({ terms }) => terms.find(({ names }) => names.some((name) => `${wordsOf(name, true)}` === `${wanted}`));

  function judged(section) {
    const fits = section.passages.map(fit);
    const best = Math.max(0, ...fits);
    const mentions = Math.min(fits.filter((one) => one >= 1).length, 5);
    const inLesson = section.address.startsWith("notebooks/");
    const headings = fit(section.page) + fit(section.heading) * (section.heading === section.page ? 1.5 : 1);
    const term = termIn(section);
    const score = 2 * headings + best + mentions / 5 + 2 * inLesson + 10 * Boolean(term);
    return { ...section, score, passage: term?.row ?? section.passages[fits.indexOf(best)] ?? "" };
  }

  function result({ page, heading, address, passage }) {
    const title = page === heading ? page : `${page} › ${heading}`;
    return make("li", { className: "mathjax_process" }, make("a", { href: address }, title), make("p", {}, passage));
  }

  document.querySelector(".search-form input").value = query;
  if (!wanted.length) return;
  const found = SECTIONS.filter((one) => termIn(one) || fit([one.heading, ...one.passages].join(" ")) >= 1);
  const shown = found.map(judged).sort((a, b) => b.score - a.score);
  const summary = found.length
    ? tr("Sections with these words: {count}. The closest come first.", { count: found.length })
    : tr("No section has all of these words. Check the spelling, or try fewer words.");
  document.getElementById("search-results").append(make("p", {}, summary), make("ul", {}, ...shown.map(result)));
})();
