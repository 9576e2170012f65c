// The pieces that the page is made of. Every string becomes a text node.
'use strict';

const MARKS = { passed: '✓', failed: '✗', broken: '!', skipped: '–' };
const STANDINGS = { passed: 'as expected', failed: 'failed', broken: 'not fully checked', skipped: 'skipped' };
const VERDICTS = {
  AC: 'Accepted', WA: 'Wrong answer', TLE: 'Time limit exceeded', MLE: 'Memory limit exceeded',
  OLE: 'Output limit exceeded', RE: 'Runtime error', CE: 'Compile error', JE: 'Could not be judged',
  NA: 'No answer to compare with', SKIP: 'Skipped',
};
const TONES = { AC: 'passed', JE: 'broken', NA: 'broken', SKIP: 'skipped' };
/** The most bars in a chart. Beyond that, each stands for the highest of several cases. */
const BARS = 120;

/** An element from `tag.class.class`, an optional object of attributes, and children. */
function el(spec, ...children) {
  const [tag, ...classes] = spec.split('.');
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(' ');
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (typeof value === 'function') node.addEventListener(name, value);
      else node.setAttribute(name, value);
    }
  }
  for (const child of children.flat(2)) if (child || child === 0) node.append(child);
  return node;
}

const number = value => value.toLocaleString('en');
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
const showTime = us => us < 999500 ? `${Math.max(1, Math.round(us / 1e3))} ms` : `${+(us / 1e6).toFixed(2)} s`;
const showMemory = kib => kib < 1024 ? `${kib} KiB` : kib < 2 ** 20 ? `${+(kib / 1024).toFixed(1)} MiB` : `${+(kib / 2 ** 20).toFixed(1)} GiB`;
const RESOURCES = [{ key: 'us', name: 'Time', show: showTime }, { key: 'kib', name: 'Memory', show: showMemory }];

const standing = solution => solution.verdict === 'SKIP' && solution.status === 'passed' ? 'skipped' : solution.status;
const isUnexpected = solution => solution.status !== 'passed';
const peak = (results, key) => results.reduce((most, result) => Math.max(most, result[key]), 0);
const percent = share => `${Math.min(100, share * 100).toFixed(1)}%`;
const pressure = share => share >= 1 ? 'over' : share >= 0.7 ? 'near' : 'within';

/** A failure that was meant to happen is drawn more quietly. */
const tone = (verdict, solution) => TONES[verdict] ?? (isUnexpected(solution) ? 'failed' : 'meant');
const badge = (verdict, solution) => el(`span.badge.${tone(verdict, solution)}`, { title: VERDICTS[verdict] ?? verdict }, verdict);
const mark = status => el(`span.mark.${status}`, { role: 'img', 'aria-label': STANDINGS[status], title: STANDINGS[status] }, MARKS[status]);

function bar(share) {
  const fill = el(`i.${pressure(share)}`);
  fill.style.width = percent(share);
  return el('span.bar', fill);
}

/** One resource of a solution over all its cases, under a line for the limit. */
function chart(problem, solution, { key, name, show }, current, choose) {
  const { results } = solution, limit = problem.limits[key], most = peak(results, key);
  const top = Math.max(limit, most), step = Math.ceil(results.length / BARS), columns = [];
  for (let start = 0; start < results.length; start += step) {
    const group = results.slice(start, start + step), value = peak(group, key);
    const index = start + group.findIndex(result => result[key] === value);
    const fill = el(`i.${pressure(value / limit)}`);
    fill.style.height = percent(value / top);
    const isCurrent = current >= start && current < start + step;
    columns.push(el(isCurrent ? 'span.current' : 'span', { title: `${problem.cases[index]}: ${show(value)}`, click: () => choose(index) }, fill));
  }
  const line = el('b');
  line.style.bottom = percent(limit / top);
  const here = results[current]?.kib ? `${show(results[current][key])} here · ` : '';
  return el('figure',
    el('figcaption', el('strong', name), el('span', `${here}peak ${show(most)} of ${show(limit)}`)),
    el('div.plot', { role: 'img', 'aria-label': `${name} of each case against the limit` }, columns, line));
}

function evidence(result) {
  const lines = rows => el('table.lines', el('tbody', rows));
  const diff = result.diff?.map(([side, line, before, focus, after]) =>
    el(`tr.${side || 'both'}`, el('th', side), el('td.line', line), el('td', before, focus && el('mark', focus), after)));
  const dialogue = result.dialogue?.map(([speaker, text]) =>
    el(`tr.${speaker || 'both'}`, el('th', speaker), el('td.line', { solution: '→', judge: '←' }[speaker]), el('td', text)));
  const rows = [
    diff && ['diff', lines(diff)],
    dialogue && ['dialogue', lines(dialogue)],
    ...(result.facts ?? []).map(([label, text]) =>
      [label, el({ cause: 'pre.cause', again: 'pre.again', hint: 'p', score: 'p', 'in all': 'p' }[label] ?? 'pre', text)]),
  ].filter(Boolean);
  return rows.length > 0 && el('dl', rows.map(([label, content]) => [el('dt', label), el('dd', content)]));
}

/** All that is known about one solution on one case. */
function detail(problem, solution, index, choose) {
  const result = solution.results[index], verdict = result?.verdict ?? (solution.results.length ? null : solution.verdict);
  const about = [solution.path, `should get ${solution.expected}`, verdict !== 'SKIP' && solution.account].filter(Boolean).join(' · ');
  return [
    el('div.story',
      el('h3', verdict && badge(verdict, solution), el('span', verdict ? VERDICTS[verdict] : 'Not run'),
        solution.results.length > 0 && el('code', problem.cases[index])),
      el('p.faint', about),
      solution.groups.length > 0 && el('p.score', solution.groups.join(' · ')),
      result?.message && el('p.message', result.message),
      result?.notes && el('p.notice.broken', result.notes.join('; ')),
      solution.compiler && el('pre.compiler', { tabindex: 0 }, solution.compiler),
      result && evidence(result)),
    solution.results.length > 0 && el('div.charts', RESOURCES.map(resource => chart(problem, solution, resource, index, choose))),
  ].filter(Boolean);
}
