
// What the script adds to the page: a grid in each card once it is opened, searching, themes and links.

/** With more problems than this, they can be searched. */
const FEW_PROBLEMS = 8;
const THEME = 'cpjudge-theme';
const HELP = 'Choose a cell to see its case, or move through a grid with the arrow keys. The bar in a cell is its time against the limit; an outlined failure was expected.';

/** Gives a function that opens the card, and gives its grid if it has one. */
function enliven(card, problem, inputs) {
  const place = el('div');
  card.querySelector('.plain')?.replaceWith(place);
  let made;
  const open = () => {
    card.open = true;
    if (!made && problem.solutions.length) {
      made = grid(problem, inputs);
      place.append(made.node);
      if (problem.history?.runs.length) place.append(historyChart(problem.history.runs, problem.history.solution));
    }
    return made;
  };
  card.addEventListener('toggle', () => card.open && open());
  if (card.open) open();
  return open;
}

/** Uses the browser's storage, which some frames and settings forbid. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function themeButton() {
  const { dataset } = document.documentElement, chosen = stored(storage => storage.getItem(THEME));
  if (chosen) dataset.theme = chosen;
  return el('button', { click() {
    const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    dataset.theme = isDark ? 'light' : 'dark';
    stored(storage => storage.setItem(THEME, dataset.theme));
  } }, '◐ Theme');
}

function problemSearch(list, cards) {
  const none = el('p.faint', { hidden: '' }, 'No problem matches.');
  const search = el('input', { type: 'search', placeholder: 'Find a problem', 'aria-label': 'Find a problem', input() {
    const words = search.value.trim().toLowerCase();
    for (const card of cards) card.hidden = !card.querySelector('h2').textContent.toLowerCase().includes(words);
    none.hidden = cards.some(card => !card.hidden);
  } });
  list.prepend(el('div.tools', search));
  list.append(none);
}

{
  const { problems, inputs } = JSON.parse(document.getElementById('run').textContent);
  const cards = problems.map((_, index) => document.getElementById(`problem-${index}`));
  const openers = cards.map((card, index) => enliven(card, problems[index], inputs));
  const lost = el('p.notice.broken.lost', { hidden: '', role: 'status' });

  const follow = () => {
    const place = linked(problems);
    lost.hidden = !place?.includes(-1);
    if (!place) return;
    const [index, row, column] = place, card = cards[index], made = openers[index]?.();
    if (card) card.hidden = false;
    if (lost.hidden) {
      made?.show(row, column);
      card.scrollIntoView();
    } else {
      const part = ['problem', 'solution', 'case'][place.indexOf(-1)];
      lost.textContent = `This report has no ${part} “${linkedNames().get(part) ?? ''}”, which the link leads to.`;
      (card ?? document.querySelector('section')).before(lost);
      lost.scrollIntoView();
    }
  };

  document.querySelector('.top').append(themeButton());
  document.querySelector('footer').textContent = problems.length ? HELP : '';
  if (problems.length > FEW_PROBLEMS) problemSearch(document.querySelector('section'), cards);
  for (const link of document.querySelectorAll('header [data-cell]')) {
    const [index, row, column] = link.dataset.cell.split(' ').map(Number);
    link.href = linkTo(problems[index], row, column);
    // The address that the page has already would change nothing.
    link.addEventListener('click', () => link.href === location.href && follow());
  }
  addEventListener('hashchange', follow);
  // The browser would put back the old scroll position, over that of the linked case.
  if (linked(problems)) history.scrollRestoration = 'manual';
  follow();
}
