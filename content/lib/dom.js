// Small helpers for a game's page.

/**
 * Finds an element that the page must have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @returns {T}
 */
export function find(selector) {
  const element = document.querySelector(selector);
  if (!element) throw new Error(`The page has no '${selector}'`);
  return element;
}

/**
 * Fills a board with buttons. Together they are one Tab stop, and the arrow keys move among them.
 * @param {HTMLElement} board
 * @param {number} columns
 * @param {number} rows
 * @param {(index: number) => void} press
 */
export function buttonGrid(board, columns, rows, press) {
  let current = Math.floor((columns * rows) / 2);
  const buttons = Array.from({ length: columns * rows }, (_, index) => {
    const button = board.appendChild(document.createElement("button"));
    button.tabIndex = index === current ? 0 : -1;
    button.addEventListener("click", () => press(index));
    button.addEventListener("focus", () => {
      buttons[current].tabIndex = -1;
      button.tabIndex = 0;
      current = index;
    });
    return button;
  });

  addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!step || event.altKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    const [across, down] = board.contains(document.activeElement) ? step : [0, 0];
    const column = (current + across + columns) % columns;
    const row = (Math.floor(current / columns) + down + rows) % rows;
    buttons[row * columns + column].focus();
  });
  return buttons;
}
