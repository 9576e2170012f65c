
// The page: a summary, and a card for each problem that is filled when it is first opened.

/** How many cards start open. */
const OPEN = 8;
const RANKS = ['failed', 'broken', 'passed', 'skipped'];

function statusOf({ error, solutions }) {
  const standings = [error && 'broken', ...solutions.map(standing)];
  return RANKS.find(rank => standings.includes(rank));
}

function folded(spec, summary, open, content) {
  let filled = false;
  const fill = () => {
    if (!node.open || filled) return;
    filled = true;
    node.append(el('div', content()));
  };
  const node = el(spec, { toggle: fill }, el('summary', summary));
  node.open = open;
  fill();
  return node;
}

function statement(problem) {
  return folded('details.statement', 'Statement', false, () => {
    const prose = el('article');
    prose.innerHTML = problem.statement ?? '';
    return [prose, problem.url && el('p', el('a', { href: problem.url }, 'Open the original'))];
  });
}

function card(problem, open) {
  const { id, title, error, limits, solutions, cases } = problem;
  const facts = limits && [count(solutions.length, 'solution'), count(cases.length, 'case'), showTime(limits.us), showMemory(limits.kib)];
  const summary = [mark(statusOf(problem)), el('h2', title ?? id, title && title !== id && el('code', id)), el('span.faint', facts?.join(' · '))];
  return folded('details.card', summary, open, () => [
    error && el('pre.notice.broken', error),
    solutions.length > 0 && grid(problem),
    problem.history?.runs.length > 0 && historyChart(problem.history.runs, problem.history.solution),
    (problem.statement || problem.url) && statement(problem),
  ]);
}

function themeButton() {
  const { dataset } = document.documentElement;
  return el('button', { click() {
    const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    dataset.theme = isDark ? 'light' : 'dark';
  } }, '◐ Theme');
}

function header(run) {
  const solutions = run.problems.flatMap(problem => problem.solutions);
  const totals = Object.fromEntries(RANKS.map(rank => [rank, solutions.filter(solution => standing(solution) === rank).length]));
  totals.broken += run.problems.filter(problem => problem.error).length;
  const status = totals.failed ? 'failed' : run.status;
  const headline = run.error ? 'The run could not be carried out'
    : status === 'failed' ? `${count(totals.failed, 'solution')} failed`
    : status === 'broken' ? 'Not everything could be checked'
    : !solutions.length ? 'This shard has nothing to judge'
    : totals.skipped ? 'Everything that ran came out as expected' : 'Everything came out as expected';
  document.title = `${MARKS[status]} ${headline} · judge`;
  const judged = solutions.reduce((sum, { results }) => sum + results.length, 0);
  const facts = [
    count(run.problems.length, 'problem'), `${count(judged, 'case')} judged in ${run.elapsed}`,
    run.not_run && `${count(run.not_run, 'solution')} not run`, run.shard && `shard ${run.shard}`,
  ];
  const present = RANKS.filter(rank => totals[rank]);
  const shares = present.map(rank => {
    const share = el(`i.${rank}`);
    share.style.flexGrow = totals[rank];
    return share;
  });
  return el('header',
    el('div.top', el('span.brand', 'judge ', el('span.faint', 'report')), themeButton()),
    el('h1', mark(status), headline),
    run.error ? el('pre.notice.broken', run.error) : el('p.faint', facts.filter(Boolean).join(' · ')),
    present.length > 0 && [
      el('div.shares', shares),
      el('ul.totals', present.map(rank => el('li', mark(rank), el('strong', number(totals[rank])), STANDINGS[rank]))),
    ]);
}

function problemList(problems) {
  const ranked = RANKS.flatMap(rank => problems.filter(problem => statusOf(problem) === rank));
  const isWrong = problem => problem.error || problem.solutions.some(isUnexpected);
  const anyWrong = ranked.some(isWrong);
  const cards = ranked.map((problem, index) => card(problem, index < OPEN && Boolean(!anyWrong || isWrong(problem))));
  const none = el('p.faint', { hidden: '' }, 'No problem matches.');
  const search = el('input', { type: 'search', placeholder: 'Find a problem', 'aria-label': 'Find a problem', input() {
    const words = search.value.trim().toLowerCase();
    ranked.forEach(({ id, title }, index) => { cards[index].hidden = !`${id} ${title ?? ''}`.toLowerCase().includes(words); });
    none.hidden = cards.some(node => !node.hidden);
  } });
  return el('section', ranked.length > OPEN && el('div.tools', search), cards, none);
}

{
  const run = JSON.parse(document.getElementById('run').textContent);
  const help = 'Choose a cell to see its case, or move through a grid with the arrow keys. The bar in a cell is its time against the limit; an outlined failure was expected.';
  document.querySelector('main').replaceChildren(header(run), problemList(run.problems), el('footer.faint', run.problems.length > 0 && help));
}
