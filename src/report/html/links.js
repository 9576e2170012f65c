
// A cell's address. It is made of names, so it also holds in the next report.

function linkTo(problem, row, column) {
  const names = { problem: problem.id, solution: problem.solutions[row].path, case: problem.cases[column] ?? '' };
  return `#${new URLSearchParams(names).toString().replaceAll('%2F', '/')}`;
}

/** Makes `link` the page's address, without a step in the history. */
function remember(link) {
  try {
    history.replaceState(null, '', link);
  } catch {
    // Browsers refuse this in some frames, and when a key that is held down asks too often.
  }
}

const linkedNames = () => new URLSearchParams(location.hash.slice(1));

/** The indices of what the page's address names, with -1 for what this report lacks. Null if it names no problem. */
function linked(problems) {
  const names = linkedNames();
  if (!names.has('problem')) return null;
  const index = problems.findIndex(({ id }) => id === names.get('problem'));
  const { solutions = [], cases = [] } = problems[index] ?? {};
  const row = names.has('solution') ? solutions.findIndex(({ path }) => path === names.get('solution')) : 0;
  const column = names.has('case') ? cases.indexOf(names.get('case')) : solutions[row]?.leading ?? 0;
  return [index, row, column];
}
