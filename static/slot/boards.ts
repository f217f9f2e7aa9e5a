// Boards that are made up to show a theme's art. No math, and no money, has any part in them.

/** Symbols' keys without their state, by reel and then by row. */
export type Board = string[][];
export type Cell = { reel: number; row: number };
export type Outcome = { board: Board; winners: Cell[] };

export const wild = "symbol.wild";
export const scatter = "symbol.scatter";

const below = (count: number) => Math.floor(Math.random() * count);

export function pick(symbols: string[]): string {
  return symbols[below(symbols.length)] ?? "";
}

export class Dealer {
  private readonly paying: string[];

  constructor(
    private readonly symbols: string[],
    private readonly reels: number,
    private readonly rows: number,
    private readonly inClusters: boolean,
  ) {
    const ranked = symbols.filter((symbol) => /^symbol\.(low|high)\./.test(symbol));
    this.paying = ranked.length > 0 ? ranked : symbols;
  }

  /** Neighbouring reels share no symbol, so that nothing looks like a win. */
  loss(without = ""): Board {
    const others = this.paying.filter((symbol) => symbol !== without);
    const turn = below(2);
    return Array.from({ length: this.reels }, (_, reel) => {
      const own = others.filter((_, i) => (i + reel + turn) % 2 === 0);
      return Array.from({ length: this.rows }, () => pick(own.length > 0 ? own : this.paying));
    });
  }

  win(isBig: boolean): Outcome {
    const high = this.paying.filter((symbol) => symbol.startsWith("symbol.high."));
    const symbol = pick(isBig && high.length > 0 ? high : this.paying);
    const length = isBig ? this.reels : Math.min(3, this.reels);
    const winners = this.inClusters ? this.cluster(2 * length) : this.line(length);
    const outcome = this.withWinners(this.loss(symbol), winners, symbol);
    const hasWild = this.symbols.includes(wild) && (isBig || below(2) === 0);
    if (hasWild) this.withWinners(outcome.board, winners.slice(1, 2), wild);
    return outcome;
  }

  /** Three scatters, the last of them on the last reel. */
  trigger(): Outcome {
    const reels = new Set([0, Math.floor(this.reels / 2), this.reels - 1]);
    const winners = [...reels].map((reel) => ({ reel, row: below(this.rows) }));
    return this.withWinners(this.loss(), winners, scatter);
  }

  /** The board once its winners are gone, and the symbols above have fallen. */
  tumbled({ board, winners }: Outcome): Board {
    const fresh = this.loss();
    return board.map((symbols, reel) => {
      const kept = symbols.filter((_, row) => !winners.some((cell) => cell.reel === reel && cell.row === row));
      return [...(fresh[reel] ?? []).slice(kept.length), ...kept];
    });
  }

  private line(length: number): Cell[] {
    const row = below(this.rows);
    return Array.from({ length }, (_, reel) => ({ reel, row }));
  }

  /** The cells nearest to one, which all touch. */
  private cluster(size: number): Cell[] {
    const centre = { reel: below(this.reels), row: below(this.rows) };
    const distance = (cell: Cell) => Math.abs(cell.reel - centre.reel) + Math.abs(cell.row - centre.row);
    const cellAt = (i: number) => ({ reel: i % this.reels, row: Math.floor(i / this.reels) });
    const cells = Array.from({ length: this.reels * this.rows }, (_, i) => cellAt(i));
    return cells.sort((a, b) => distance(a) - distance(b)).slice(0, size);
  }

  private withWinners(board: Board, winners: Cell[], symbol: string): Outcome {
    for (const { reel, row } of winners) board[reel]?.splice(row, 1, symbol);
    return { board, winners };
  }
}
