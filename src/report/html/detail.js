
// What is shown below a grid: all that is known about one solution on one case.

/** The most bars in a chart. Beyond that, each stands for the highest of several cases. */
const BARS = 120;
/** How many of the cases that catch an attempt are in view at first. */
const LISTED_CATCHERS = 12;
/** The facts that are sentences, and those that are commands to type. The others are a program's text. */
const SENTENCES = ['hint', 'score', 'in all'];
const COMMANDS = ['again', 'try', 'if right'];

/** One resource of a solution over all its cases, under a line for the limit. */
function chart(problem, solution, resource, current, choose) {
  const { key, name, show } = resource, { results } = solution, limit = problem.limits[key], most = peak(results, key);
  const top = Math.max(limit, most), step = Math.ceil(results.length / BARS), columns = [];
  for (let start = 0; start < results.length; start += step) {
    const group = results.slice(start, start + step), value = peak(group, key);
    const index = start + group.findIndex(result => result[key] === value);
    const fill = el(`i.${pressure(value / limit, resource)}`);
    fill.style.height = percent(value / top);
    const isCurrent = current >= start && current < start + step;
    columns.push(el(isCurrent ? 'span.current' : 'span', { title: `${problem.cases[index]}: ${show(value)}`, click: () => choose(index) }, fill));
  }
  const line = el('b', `limit ${show(limit)}`);
  line.style.bottom = percent(limit / top);
  const here = results[current]?.kib ? `${show(results[current][key])} here · ` : '';
  return el('figure',
    el('figcaption', el('strong', name), el('span', `${here}peak ${show(most)}`)),
    el('div.plot', { role: 'img', 'aria-label': `${name} of each case against the limit of ${show(limit)}` }, columns, line));
}

/** Only a whole input can be copied, since a part would pass for another input. */
function inputBox({ text, exact = `${text}\n`, partial, path }) {
  if (!exact) return el('p.faint', '(empty)');
  const lines = el('pre.input', { tabindex: 0 }, text);
  return [lines, partial ? path && copyButton('Copy path', path) : copyButton('Copy', exact)];
}

function fact([label, text]) {
  if (COMMANDS.includes(label)) return [label, [el('pre.command', text), copyButton('Copy', text)]];
  return [label, el(SENTENCES.includes(label) ? 'p' : label === 'cause' ? 'pre.cause' : 'pre', text)];
}

const labelled = rows => el('dl.evidence', rows.map(([label, content]) => [el('dt', label), el('dd', content)]));

function evidence(result, inputs) {
  const lines = rows => el('table.lines', el('tbody', rows));
  const diff = result.diff?.map(([side, line, before, focus, after]) =>
    el(`tr.${side || 'both'}`, el('th', side), el('td.line', line), el('td', before, focus && el('mark', focus), after)));
  const dialogue = result.dialogue?.map(([speaker, text]) =>
    el(`tr.${speaker || 'both'}`, el('th', speaker), el('td.line', { solution: '→', judge: '←' }[speaker]), el('td', text)));
  const rows = [
    result.input !== undefined && ['input', inputBox(inputs[result.input])],
    diff && ['diff', lines(diff)],
    dialogue && ['dialogue', lines(dialogue)],
    ...(result.facts ?? []).map(fact),
  ].filter(Boolean);
  return rows.length > 0 && labelled(rows);
}

/** The badge and the words of the heading. A pass is no good news from a solution that fails by passing. */
function judgement(solution, result) {
  if (solution.weak) return [mark('failed'), el('span.fault', 'The cases are too weak')];
  if (solution.status === 'failed' && solution.verdict === 'AC') return [mark('failed'), el('span.fault', 'Accepted, but not as expected')];
  if (result) return [badge(result.verdict, tone(result)), el('span', VERDICTS[result.verdict])];
  return solution.results.length ? [el('span', 'Not run')] : [solutionBadge(solution), el('span', VERDICTS[solution.verdict])];
}

/** The cases on which an attempt fails as it should. */
function catchers(problem, solution, choose) {
  const columns = solution.results.flatMap((result, index) => tone(result) === 'meant' ? index : []);
  const link = index => el('button', { click: () => choose(index) }, problem.cases[index]);
  const more = columns.length - LISTED_CATCHERS;
  const rest = more > 0 && el('button', { click: () => rest.replaceWith(el('span', columns.slice(LISTED_CATCHERS).map(link))) }, `${number(more)} more`);
  return columns.length > 0 && el('p.catchers',
    el('span.faint', `Caught by ${number(columns.length)} of ${count(problem.cases.length, 'case')}:`), columns.slice(0, LISTED_CATCHERS).map(link), rest);
}

function detail(problem, row, column, inputs, choose) {
  const solution = problem.solutions[row], result = solution.results[column], hasRun = solution.results.length > 0;
  // The account of a failure says what it should get.
  const about = [solution.path, solution.status !== 'failed' && `should get ${solution.expected}`, solution.verdict !== 'SKIP' && solution.account];
  const link = new URL(linkTo(problem, row, column), location.href).href;
  return [
    el('div.story',
      el('div.heading', el('h3', judgement(solution, result), hasRun && el('code', problem.cases[column])), copyButton('Copy link', link)),
      el('p.faint', about.filter(Boolean).join(' · ')),
      solution.weak && [el('p.message', 'It should not pass every case. Look for one that it fails:'), labelled([fact(['try', solution.weak])])],
      catchers(problem, solution, choose),
      solution.groups.length > 0 && el('p.score', solution.groups.join(' · ')),
      result?.message && el('p.message', result.message),
      result?.notes && el('p.notice.broken', result.notes.join('; ')),
      solution.compiler && el('pre.compiler', { tabindex: 0 }, solution.compiler),
      result && evidence(result, inputs)),
    hasRun && el('div.charts', RESOURCES.map(resource => chart(problem, solution, resource, column, choose))),
  ].filter(Boolean);
}
