// The mock-up is a still until it is pressed. Only then does it load the theme, and play it on a canvas over each still.
import { find, findAll, make } from "../site/dom";
import { t } from "../site/strings";
import { Assets } from "./assets";
import { Game, keysOf, type Round } from "./game";
import { type Layout, Painter, type Scene, type Screen } from "./screen";
import { Sounds } from "./sounds";

async function loadFont(assets: Assets): Promise<void> {
  const file = assets.entries["font.display"]?.file;
  if (!file) return;
  const face = new FontFace("slot-display", `url("${assets.addressOf(file)}")`, { weight: "800" });
  await face.load().then(
    () => document.fonts.add(face),
    () => {}, // its row says that it is refused
  );
}

function coverWithCanvas(still: HTMLElement, screen: Screen): CanvasRenderingContext2D {
  const zoom = Math.min((still.clientWidth * devicePixelRatio) / screen.box.w, 1);
  const [width, height] = [screen.box.w, screen.box.h].map((length) => Math.round(length * Math.max(zoom, 0.25)));
  const canvas = make("canvas", { width, height });
  still.append(canvas);
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("canvas");
  return context;
}

/** The key, without its state, of the drawn button that a click is on. */
function buttonAt(click: MouseEvent, still: HTMLElement, screen: Screen): string | undefined {
  const { left, top, width } = still.getBoundingClientRect();
  const scale = screen.box.w / width;
  const [x, y] = [(click.clientX - left) * scale, (click.clientY - top) * scale];
  const button = screen.buttons?.find(({ to }) => x >= to.x && x < to.x + to.w && y >= to.y && y < to.y + to.h);
  return button?.key.replace(/\.default$/, "");
}

export function enableMockup(mockup: HTMLElement, assetsAddress: string): void {
  const layout: Layout = JSON.parse(find("script", mockup).textContent);
  if (layout.symbols.length === 0) return;
  const status = find('[role="status"]', mockup);
  const soundButton = find("[data-sound]", mockup);
  const stillOf = (screen: Screen) => find(`.${screen.name} .game`, mockup);
  const say = (text: string) => status.replaceChildren(text);
  let started: Promise<Game> | undefined;
  let followSoundButton = () => {};
  let presses = 0;

  async function start(): Promise<Game> {
    const audio = new AudioContext(); // at once, while the press still allows it
    say(t("slot.js.loading"));
    const assets = await Assets.open(assetsAddress);
    const sounds = new Sounds(audio, assets, (file) => say(t("slot.js.unheard", file)));
    const keys = keysOf(layout);
    await Promise.all([assets.load(keys.pictures), sounds.load(keys.sounds), loadFont(assets)]);
    const reels = layout.board.length;
    const painters = layout.screens.map(
      (screen) => new Painter(coverWithCanvas(stillOf(screen), screen), screen, assets, reels),
    );
    const paint = (scene: Scene) => {
      for (const painter of painters) painter.paint(scene);
    };
    const game = new Game(layout, assets, sounds, paint, say);
    followSoundButton = () => {
      const audible = soundButton.ariaPressed === "true";
      sounds.setAudible(audible);
      game.scene.buttons["ui.sound"] = audible ? "default" : "muted";
      paint(game.scene);
    };
    followSoundButton();
    return game;
  }

  async function play(round: Round): Promise<void> {
    const press = ++presses;
    started ??= start();
    const game = await started.catch(() => {
      started = undefined;
      say(t("slot.js.unloadable"));
    });
    if (press === presses) await game?.play(round);
  }

  async function stop(): Promise<void> {
    presses++;
    const game = await started?.catch(() => {});
    game?.stop();
  }

  for (const button of findAll("[data-round]", mockup)) {
    button.addEventListener("click", () => play(button.dataset.round as Round));
  }
  soundButton.addEventListener("click", () => {
    soundButton.ariaPressed = String(soundButton.ariaPressed !== "true");
    followSoundButton();
  });
  find("[data-stop]", mockup).addEventListener("click", stop);
  document.addEventListener("play", stop, true); // one of the checklist's own players
  addEventListener("pagehide", stop);

  const twins = new Map([
    ["ui.spin", '[data-round="spin"]'],
    ["ui.bonusbuy", '[data-round="freespins"]'],
    ["ui.sound", "[data-sound]"],
  ]);
  for (const screen of layout.screens) {
    stillOf(screen).addEventListener("click", (click) => {
      const twin = twins.get(buttonAt(click, stillOf(screen), screen) ?? "");
      if (twin) mockup.querySelector<HTMLElement>(twin)?.click();
    });
  }
}
