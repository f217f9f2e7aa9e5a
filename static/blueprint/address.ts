// Browsers limit how often the address may change: the strictest, to 100 times in ten seconds.
const period = 10_000; // in milliseconds
const mostAtOnce = 30;
const delay = 300; // in milliseconds

let recent = 0;
let timer: number | undefined;

/** Writes the address at once, so that a reload loses nothing, or after a pause if it has changed a lot lately. */
export function keepInAddress(hash: string): void {
  const write = () => history.replaceState(history.state, "", hash);
  clearTimeout(timer);
  if (recent >= mostAtOnce) {
    timer = setTimeout(write, delay);
    return;
  }
  recent++;
  setTimeout(() => recent--, period);
  write();
}
