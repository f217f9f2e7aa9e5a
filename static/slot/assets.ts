// A theme's pictures, loaded from its assets.json as a game would load them.
import { make } from "../site/dom";
import { fetchOK } from "../site/request";
import { drawRegion, fullSize, type Region, type Size } from "./region";

export interface Entry {
  type?: "image" | "audio" | "video" | "font" | "frame" | "sheet";
  file?: string;
  also?: Record<string, string>;
  atlas?: string;
  page?: string;
  frame?: string;
  frames?: string[];
  variants?: string[];
  width?: number;
  height?: number;
  fps?: number;
}

export interface Picture extends Size {
  /** How long it lasts, in seconds; 0 for a still. */
  duration: number;
  video?: HTMLVideoElement;
  /** Draws it from the origin, as it is some seconds after its start. */
  draw(context: CanvasRenderingContext2D, seconds: number): void;
}

const usualFPS = 24;

export class Assets {
  readonly pictures = new Map<string, Picture>();
  private readonly images = new Map<string, Promise<HTMLImageElement>>();
  private readonly atlases = new Map<string, Promise<{ frames: Record<string, Region> }>>();

  private constructor(
    readonly entries: Record<string, Entry>,
    private readonly base: string,
  ) {}

  static async open(address: string): Promise<Assets> {
    const response = await fetchOK(address);
    return new Assets(await response.json(), response.url);
  }

  addressOf(file = ""): string {
    return new URL(file.split("/").map(encodeURIComponent).join("/"), this.base).href;
  }

  /** Loads those of some keys that have a picture. */
  async load(keys: Iterable<string>): Promise<void> {
    const loadOne = async (key: string) => {
      const picture = await this.pictureOf(this.entries[key] ?? {});
      if (picture) this.pictures.set(key, picture);
    };
    await Promise.all([...new Set(keys)].map(loadOne));
  }

  private async pictureOf(entry: Entry): Promise<Picture | undefined> {
    const { type, file, width: w = 0, height: h = 0 } = entry;
    if (type === "frame" || type === "sheet") return this.framesOf(entry, { w, h });
    if (type === "image") {
      const image = await this.image(file);
      return { w, h, duration: 0, draw: (context) => context.drawImage(image, 0, 0, w, h) };
    }
    if (type !== "video") return undefined;
    const video = make("video", { src: this.addressOf(file), playsinline: true, preload: "auto" });
    video.muted = true; // its sound is a file of its own
    const plays = await new Promise((resolve) => {
      video.onloadedmetadata = () => resolve(true);
      video.onerror = () => resolve(false); // not every browser has every codec
    });
    if (!plays) return undefined;
    const duration = Number.isFinite(video.duration) ? video.duration : 0;
    return { w, h, duration, video, draw: (context) => context.drawImage(video, 0, 0, w, h) };
  }

  private async framesOf(entry: Entry, size: Size): Promise<Picture> {
    const [page, { frames }] = await Promise.all([this.image(entry.page), this.atlas(entry.atlas)]);
    const regions = (entry.frames ?? [entry.frame ?? ""]).flatMap((name) => frames[name] ?? []);
    const fps = entry.fps ?? usualFPS;
    const scale = regions[0] ? size.w / fullSize(regions[0]).w : 1; // a sheet may be stored small
    const draw = (context: CanvasRenderingContext2D, seconds: number) => {
      const region = regions[Math.floor(seconds * fps) % regions.length];
      context.scale(scale, scale);
      if (region) drawRegion(context, page, region);
    };
    return { ...size, duration: regions.length > 1 ? regions.length / fps : 0, draw };
  }

  private image(file = ""): Promise<HTMLImageElement> {
    return once(this.images, file, async () => {
      const image = make("img", { src: this.addressOf(file) });
      await image.decode();
      return image;
    });
  }

  private atlas(file = "") {
    return once(this.atlases, file, async () => (await fetchOK(this.addressOf(file))).json());
  }
}

/** Loads a file only the first time that it is asked for. */
export function once<T>(known: Map<string, Promise<T>>, file: string, load: () => Promise<T>): Promise<T> {
  const loading = known.get(file) ?? load();
  known.set(file, loading);
  return loading;
}
