// A theme's sounds. They are decoded whole and looped by Web Audio, as in a game, so that a seam is heard as a player would hear it.
import { fetchOK } from "../site/request";
import { type Assets, once } from "./assets";

export class Sounds {
  private readonly output: GainNode;
  private readonly buffers = new Map<string, Promise<AudioBuffer>>();
  private readonly playing = new Set<AudioBufferSourceNode>();
  private readonly loops = new Map<string, { file: string; source: AudioBufferSourceNode }>();

  constructor(
    private readonly context: AudioContext,
    private readonly assets: Assets,
    private readonly failed: (file: string) => void,
  ) {
    this.output = context.createGain();
    this.output.connect(context.destination);
  }

  setAudible(audible: boolean): void {
    this.output.gain.value = audible ? 1 : 0;
  }

  /** A key's sound, or one of its numbered variants, or the track that goes with its video. */
  private fileOf(key: string, turn = 0): string | undefined {
    const { variants = [] } = this.assets.entries[key] ?? {};
    const entry = this.assets.entries[variants[turn % variants.length] ?? key];
    return entry?.type === "audio" ? entry.file : entry?.also?.mp3;
  }

  private decode(file: string): Promise<AudioBuffer> {
    return once(this.buffers, file, async () => {
      const response = await fetchOK(this.assets.addressOf(file));
      return this.context.decodeAudioData(await response.arrayBuffer());
    });
  }

  /** Readies short sounds, which would otherwise come late the first time. */
  async load(keys: string[]): Promise<void> {
    const withVariants = keys.flatMap((key) => this.assets.entries[key]?.variants ?? [key]);
    const files = withVariants.flatMap((key) => this.fileOf(key) ?? []);
    await Promise.allSettled(files.map((file) => this.decode(file)));
  }

  private start(file: string, loop: boolean): AudioBufferSourceNode {
    const source = new AudioBufferSourceNode(this.context, { loop });
    source.connect(this.output);
    source.onended = () => this.playing.delete(source);
    this.playing.add(source);
    const begin = (buffer: AudioBuffer) => {
      if (!this.playing.has(source)) return; // it was stopped while it loaded
      source.buffer = buffer;
      source.start();
    };
    this.decode(file).then(begin, () => this.failed(file));
    return source;
  }

  private stop(source: AudioBufferSourceNode): void {
    if (this.playing.delete(source) && source.buffer) source.stop();
  }

  play(key: string, turn = 0): void {
    const file = this.fileOf(key, turn);
    if (file) this.start(file, false);
  }

  /** Loops a key on a channel. If the channel already plays that file, it goes on. */
  loop(channel: string, key: string): void {
    const file = this.fileOf(key);
    const current = this.loops.get(channel);
    if (!file || current?.file === file) return;
    if (current) this.stop(current.source);
    this.loops.set(channel, { file, source: this.start(file, true) });
  }

  silence(): void {
    for (const source of [...this.playing]) this.stop(source);
    this.loops.clear();
  }
}
