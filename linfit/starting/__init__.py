"""Getting the course to a learner: their copies of the lessons, JupyterLab, and saving."""
