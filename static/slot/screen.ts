// Paints one orientation of the mock-up, where the build's layout says that each thing goes.
import type { Assets } from "./assets";
import type { Board, Cell } from "./boards";
import type { Box } from "./region";

export type Sprite = { key: string; from: Box; to: Box; mirrored?: boolean };

export interface Screen {
  name: string;
  box: Box;
  backdrop?: Sprite[];
  bonusBackdrop?: Sprite[];
  under?: Sprite[];
  board: Box;
  over?: Sprite[];
  buttons?: Sprite[];
  caption: Box;
  banners: Record<string, Sprite[] | null>;
}

export interface Layout {
  screens: Screen[];
  symbols: string[];
  board: Board;
  features: string[];
}

/** What the game shows at one moment. */
export interface Scene {
  /** A reel may hold more symbols than it shows. */
  board: Board;
  /** How many rows above its place a symbol is, while it falls. */
  lift?: (cell: Cell) => number;
  /** Some symbols in another state than idle, at some scale, and perhaps under an effect. */
  marked?: { cells: Cell[]; state: string; scale: number; effect?: string };
  /** The reel that is waited for. */
  awaited?: number;
  banner?: { key: string; text: string };
  /** Buttons that are not in their default state, by their key without it. */
  buttons: Record<string, string>;
  inBonus: boolean;
  caption: string;
  /** Since the step began, for sheets. */
  seconds: number;
}

const gold = "#f3cf6b";

export class Painter {
  private readonly cell: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly screen: Screen,
    private readonly assets: Assets,
    reels: number,
  ) {
    this.cell = screen.board.w / reels;
  }

  paint(scene: Scene): void {
    const { context, screen } = this;
    const paintAll = (sprites?: Sprite[] | null) => {
      for (const sprite of sprites ?? []) this.sprite(sprite, scene.seconds);
    };
    context.reset();
    context.imageSmoothingQuality = "high";
    paintAll(scene.inBonus ? screen.bonusBackdrop : screen.backdrop);
    paintAll(screen.under);
    this.symbols(scene);
    paintAll(screen.over);
    paintAll(screen.buttons?.map((button) => this.inState(button, scene)));
    this.text(scene.caption, screen.caption, 0.42);
    if (!scene.banner) return;

    context.fillStyle = "#0009";
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    if (this.assets.pictures.has(scene.banner.key)) paintAll(screen.banners[scene.banner.key]);
    else this.text(scene.banner.text, screen.board, 0.3); // as an engine would write its own
  }

  private inState(button: Sprite, scene: Scene): Sprite {
    const name = button.key.replace(/\.default$/, "");
    const key = `${name}.${scene.buttons[name]}`;
    const picture = this.assets.pictures.get(key);
    return picture ? { key, from: { x: 0, y: 0, w: picture.w, h: picture.h }, to: button.to } : button;
  }

  /** A box in the canvas's pixels. Each edge is rounded by itself, so that slices meet with no seam. */
  private zoomed({ x, y, w, h }: Box): Box {
    const at = (length: number) => Math.round((length * this.context.canvas.width) / this.screen.box.w);
    return { x: at(x), y: at(y), w: at(x + w) - at(x), h: at(y + h) - at(y) };
  }

  private clip({ x, y, w, h }: Box): void {
    this.context.beginPath();
    this.context.rect(x, y, w, h);
    this.context.clip();
  }

  private sprite({ key, from, to, mirrored }: Sprite, seconds: number): void {
    const { context } = this;
    const place = this.zoomed(to);
    context.save();
    this.clip(place);
    context.translate(mirrored ? place.x + place.w : place.x, place.y);
    context.scale(((mirrored ? -1 : 1) * place.w) / from.w, place.h / from.h);
    context.translate(-from.x, -from.y);
    this.assets.pictures.get(key)?.draw(context, seconds);
    context.restore();
  }

  /** Draws a whole picture about the middle of a box, at a scale. */
  private centred(key: string, room: Box, scale: number, seconds: number): void {
    const picture = this.assets.pictures.get(key);
    if (!picture) return;
    const [w, h] = [picture.w * scale, picture.h * scale];
    const to = { x: room.x + (room.w - w) / 2, y: room.y + (room.h - h) / 2, w, h };
    this.sprite({ key, from: { x: 0, y: 0, w: picture.w, h: picture.h }, to }, seconds);
  }

  private scaleToFit(key: string, room: Box): number {
    const { w = 1, h = 1 } = this.assets.pictures.get(key) ?? {};
    return Math.min(room.w / w, room.h / h);
  }

  private symbols({ board, lift, marked, awaited, seconds }: Scene): void {
    const { context, cell } = this;
    const area = this.screen.board;
    context.save();
    this.clip(this.zoomed(area));
    for (const [reel, symbols] of board.entries()) {
      for (const [row, symbol] of symbols.entries()) {
        const top = (row - (lift?.({ reel, row }) ?? 0)) * cell;
        if (top <= -cell || top >= area.h) continue;
        const room = { x: area.x + reel * cell, y: area.y + top, w: cell, h: cell };
        const mark = marked?.cells.some((at) => at.reel === reel && at.row === row) ? marked : undefined;
        // Every state has the scale of the idle, as in a game, so that a sheet of another size shows.
        const scale = this.scaleToFit(`${symbol}.idle`, room) * (mark?.scale ?? 1);
        const key = [`${symbol}.${mark?.state}`, `${symbol}.idle`].find((key) => this.assets.pictures.has(key));
        context.globalAlpha = marked && !mark ? 0.45 : 1;
        this.centred(key ?? "", room, scale, seconds);
        if (mark?.effect) this.centred(mark.effect, room, this.scaleToFit(mark.effect, room), seconds);
      }
    }
    if (awaited !== undefined) {
      const column = { ...area, x: area.x + awaited * cell, w: cell };
      this.centred("reels.anticipation", column, this.scaleToFit("reels.anticipation", column), seconds);
    }
    context.restore();
  }

  private text(line: string, room: Box, partOfHeight: number): void {
    const { context } = this;
    const { x, y, w, h } = this.zoomed(room);
    context.font = `800 ${h * partOfHeight}px slot-display, system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = gold;
    context.fillText(line, x + w / 2, y + h / 2, w * 0.75);
  }
}
