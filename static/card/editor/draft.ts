import * as api from "./api";

/** A card's file as it is being edited. Its text is the truth, and the engine makes the form's edits in it. */
export class Draft {
  #saved: string;
  /** Set once the file is known to have changed, or gone, under edits that are not saved. */
  conflict?: "changed" | "gone";

  constructor(
    readonly path: string,
    public text: string,
    public version: string,
  ) {
    this.#saved = text;
  }

  get changed(): boolean {
    return this.text !== this.#saved;
  }

  /** Gives false if the file is no longer the version that was opened. */
  async save(): Promise<boolean> {
    const { text } = this;
    const version = await api.saveFile(this.path, text, this.version);
    if (version) this.agree(text, version);
    return version !== undefined;
  }

  /** Notes what the file now holds. */
  agree(text: string, version: string): void {
    this.#saved = text;
    this.version = version;
    this.conflict = undefined;
  }
}
