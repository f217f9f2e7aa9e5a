// Filtering a list whose rows are all on the page: a set's cards, a vocabulary's terms, a slot's checklist.

interface RowFilter {
  rows: HTMLElement[];
  /** Gives the test that a row must pass for a query. */
  matcher(query: string): (row: HTMLElement) => boolean;
  /** Brings the rest of the page in line with the number of rows that are left. */
  report(shown: number, query: string): void;
  /** The name under which the address keeps the query, if it does. */
  parameter?: string;
}

/** Gives the function that applies a query. */
export function makeRowFilter({ rows, matcher, report, parameter }: RowFilter): (query: string) => void {
  return (query) => {
    const matches = matcher(query);
    for (const row of rows) row.hidden = !matches(row);
    report(rows.filter((row) => !row.hidden).length, query);
    if (parameter && query !== queryInAddress(parameter)) keepInAddress(parameter, query);
  };
}

export function queryInAddress(parameter: string): string {
  return new URLSearchParams(location.search).get(parameter) ?? "";
}

function keepInAddress(parameter: string, query: string): void {
  const address = new URL(location.href);
  if (query) address.searchParams.set(parameter, query);
  else address.searchParams.delete(parameter);
  history.replaceState(null, "", address);
}
