// The rounds that the mock-up plays: what is shown and heard, step by step.
import { t } from "../site/strings";
import type { Assets } from "./assets";
import { type Board, Dealer, type Outcome, pick, scatter, wild } from "./boards";
import type { Layout, Scene } from "./screen";
import type { Sounds } from "./sounds";

export type Round = "spin" | "win" | "bigwin" | "freespins";

const bigWins = ["bigwin", "megawin", "epicwin"];
const freeSpins = ["win", "loss", "win"];
const shortSounds = "spin reelstop win.small win bigwin click wild scatter bonustrigger anticipation tumble".split(" ");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const easeOut = (progress: number) => 1 - (1 - Math.min(progress, 1)) ** 3;

/** The keys of the pictures and of the short sounds that a round may need. */
export function keysOf(layout: Layout): { pictures: string[]; sounds: string[] } {
  const sprites = layout.screens.flatMap((s) => [
    s.backdrop,
    s.bonusBackdrop,
    s.under,
    s.over,
    s.buttons,
    ...Object.values(s.banners),
  ]);
  const placed = sprites.flatMap((list) => list ?? []).map((sprite) => sprite.key);
  const symbols = layout.symbols.flatMap((symbol) => ["idle", "win", "vanish"].map((state) => `${symbol}.${state}`));
  const others = ["ui.spin.pressed", "ui.sound.muted", "reels.anticipation", "fx.tumble"];
  return { pictures: [...placed, ...symbols, ...others], sounds: shortSounds.map((name) => `audio.${name}`) };
}

export class Game {
  readonly scene: Scene;
  private readonly dealer: Dealer;
  private readonly rows: number;
  private stopper = new AbortController();
  private turns = { spin: 0, win: 0, bigwin: 0 };

  constructor(
    private readonly layout: Layout,
    private readonly assets: Assets,
    private readonly sounds: Sounds,
    private readonly paint: (scene: Scene) => void,
    private readonly say: (text: string) => void,
  ) {
    this.rows = layout.board[0]?.length ?? 0;
    this.dealer = new Dealer(layout.symbols, layout.board.length, this.rows, layout.features.includes("cluster"));
    this.scene = { board: layout.board, buttons: {}, inBonus: false, caption: "", seconds: 0 };
  }

  /** Plays a round, in place of any that is under way. */
  async play(round: Round): Promise<void> {
    this.interrupt();
    const { signal } = this.stopper;
    this.sounds.loop("music", "audio.bgm.main");
    this.sounds.loop("ambience", "audio.ambience");
    this.sounds.play("audio.click");
    try {
      if (round === "freespins") await this.freeSpins();
      else if (round === "bigwin") await this.bigWin();
      else if (round === "win" || ++this.turns.spin % 3 === 0) await this.win();
      else await this.loss();
      this.rest();
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  stop(): void {
    this.interrupt();
    this.sounds.silence();
  }

  private interrupt(): void {
    this.stopper.abort();
    this.stopper = new AbortController();
    this.announce("");
    this.rest();
  }

  private rest(): void {
    const board = this.scene.board.map((symbols) => symbols.slice(0, this.rows));
    const passing = { lift: undefined, marked: undefined, awaited: undefined, banner: undefined };
    Object.assign(this.scene, passing, { board, inBonus: false, seconds: 0 });
    delete this.scene.buttons["ui.spin"];
    for (const { video } of this.assets.pictures.values()) video?.pause();
    this.paint(this.scene);
  }

  private announce(text: string): void {
    this.scene.caption = text;
    this.say(text);
  }

  /** Shows the scene for some seconds. With reduced motion nothing moves meanwhile, and only what is heard goes on. */
  private async during(length: number, update: (seconds: number) => void = () => {}): Promise<void> {
    const { signal } = this.stopper;
    const start = performance.now();
    for (let seconds = 0, isFirst = true; seconds < length; isFirst = false) {
      seconds = isFirst ? 0 : Math.min((performance.now() - start) / 1000, length);
      update(seconds);
      this.scene.seconds = stillness.matches ? 0 : seconds;
      if (isFirst || !stillness.matches) this.paint(this.scene);
      await new Promise(requestAnimationFrame);
      signal.throwIfAborted();
    }
  }

  private startVideo(key: string): void {
    const video = this.assets.pictures.get(key)?.video;
    if (!video) return;
    video.currentTime = 0;
    if (!stillness.matches) video.play().catch(() => {}); // a pause may come before it has started
  }

  private async spin(board: Board, awaitsLast = false): Promise<void> {
    const { scene, sounds, rows } = this;
    const last = board.length - 1;
    const stopOf = (reel: number) => 0.6 + (0.8 * reel) / Math.max(last, 1) + (awaitsLast && reel === last ? 1.2 : 0);
    const travelOf = (reel: number) => rows + Math.ceil(stopOf(reel) * 12);
    const passing = (reel: number) => Array.from({ length: travelOf(reel) - rows }, () => pick(this.layout.symbols));
    const before = scene.board;
    scene.board = board.map((symbols, reel) => [...symbols, ...passing(reel), ...(before[reel] ?? [])]);
    scene.buttons["ui.spin"] = "pressed";
    sounds.play("audio.spin");
    let stopped = 0;
    let scatters = 0;
    await this.during(stopOf(last), (seconds) => {
      scene.lift = ({ reel }) => travelOf(reel) * (1 - easeOut(seconds / stopOf(reel)));
      for (; stopped <= last && seconds >= stopOf(stopped); stopped++) {
        sounds.play("audio.reelstop", stopped);
        if (board[stopped]?.includes(scatter)) sounds.play("audio.scatter", scatters++);
        if (board[stopped]?.includes(wild)) sounds.play("audio.wild");
        if (awaitsLast && stopped === last - 1) this.awaitReel(last);
      }
    });
    Object.assign(scene, { board, lift: undefined, awaited: undefined });
    delete scene.buttons["ui.spin"];
  }

  private awaitReel(reel: number): void {
    this.scene.awaited = reel;
    this.sounds.play("audio.anticipation");
    this.startVideo("reels.anticipation");
  }

  private async loss(): Promise<void> {
    await this.spin(this.dealer.loss());
    if (!this.scene.inBonus) this.announce(t("slot.js.loss"));
  }

  private async win(): Promise<void> {
    const outcome = this.dealer.win(false);
    await this.spin(outcome.board);
    if (!this.scene.inBonus) this.announce(t("slot.js.win"));
    await this.celebrate(outcome, this.turns.win++ % 2 === 0 ? "audio.win.small" : "audio.win");
    await this.tumble(outcome);
  }

  /** Each press shows the next tier. */
  private async bigWin(): Promise<void> {
    const tier = bigWins[this.turns.bigwin++ % bigWins.length];
    const outcome = this.dealer.win(true);
    await this.spin(outcome.board);
    this.announce(t(`slot.js.${tier}`));
    await this.celebrate(outcome, `audio.${tier}`);
    await this.banner(`fx.${tier}`, this.scene.caption);
    await this.tumble(outcome);
  }

  private async freeSpins(): Promise<void> {
    const outcome = this.dealer.trigger();
    await this.spin(outcome.board, true);
    this.announce(t("slot.js.freespins"));
    await this.celebrate(outcome, "audio.bonustrigger");
    if (this.assets.pictures.has("video.bonus.intro") && !stillness.matches) await this.banner("video.bonus.intro", "");
    this.scene.inBonus = true;
    this.sounds.loop("music", "audio.bgm.bonus");
    await this.banner("bonus.freespins.intro", this.scene.caption);
    for (const [i, result] of freeSpins.entries()) {
      this.announce(t("slot.js.freespin", i + 1, freeSpins.length));
      await (result === "win" ? this.win() : this.loss());
      await this.during(0.3);
    }
    this.announce(t("slot.js.total"));
    await this.banner("bonus.freespins.total", this.scene.caption);
    this.sounds.loop("music", "audio.bgm.main");
  }

  /** A win that is only a still throbs, as an engine would have it do. */
  private async celebrate({ board, winners }: Outcome, sound: string): Promise<void> {
    const lengths = winners.map(
      ({ reel, row }) => this.assets.pictures.get(`${board[reel]?.[row]}.win`)?.duration ?? 0,
    );
    const throb = Math.min(...lengths) > 0 ? 0 : 0.06;
    this.sounds.play(sound);
    await this.during(Math.max(1.3, ...lengths), (seconds) => {
      this.scene.marked = { cells: winners, state: "win", scale: 1 + throb * Math.sin(seconds * 10) };
    });
    this.scene.marked = undefined;
  }

  private async tumble(outcome: Outcome): Promise<void> {
    if (!this.layout.features.includes("tumble")) return;
    const { scene } = this;
    const [burst, fall] = [0.5, 0.4];
    this.sounds.play("audio.tumble");
    this.startVideo("fx.tumble");
    await this.during(burst, (seconds) => {
      scene.marked = {
        cells: outcome.winners,
        state: "vanish",
        scale: 1.001 - (seconds / burst) ** 3,
        effect: "fx.tumble",
      };
    });
    const drops = outcome.board.map((symbols, reel) => {
      const keptRows = [...symbols.keys()].filter(
        (row) => !outcome.winners.some((at) => at.reel === reel && at.row === row),
      );
      const gone = symbols.length - keptRows.length;
      return symbols.map((_, row) => row - (keptRows[row - gone] ?? row - gone));
    });
    Object.assign(scene, { marked: undefined, board: this.dealer.tumbled(outcome) });
    if (stillness.matches) return;
    await this.during(fall, (seconds) => {
      scene.lift = ({ reel, row }) => (drops[reel]?.[row] ?? 0) * (1 - easeOut(seconds / fall));
    });
    scene.lift = undefined;
  }

  private async banner(key: string, text: string): Promise<void> {
    this.scene.banner = { key, text };
    this.sounds.play(key);
    this.startVideo(key);
    await this.during(Math.max(1.6, this.assets.pictures.get(key)?.duration ?? 0));
    this.scene.banner = undefined;
  }
}
