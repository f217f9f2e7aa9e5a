// Saves the blueprint into the portal. Only site serve's page has the form for it.
import { find, make } from "../site/dom";
import { t } from "../site/strings";

/** The portal's file that the blueprint is a version of. */
export interface Origin {
  path: string;
  version: string;
}

interface Work {
  text(): string;
  origin(): Origin | undefined;
  saved(origin: Origin, text: string): void;
}

const refusals: Record<number, string> = { 400: "outside", 403: "forbidden" };
const [notFound, conflict] = [404, 412];

export class Saver {
  private readonly path = find<HTMLInputElement>("#path");
  private readonly status = find("#saved");
  private busy = false;

  constructor(
    private readonly form: HTMLElement,
    private readonly work: Work,
  ) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const path = this.path.value.trim() || this.path.placeholder;
      const origin = work.origin();
      this.attempt(() => this.save(path, origin?.path === path ? origin.version : undefined));
    });
  }

  /** Follows a blueprint that has just been loaded. */
  reset(): void {
    this.path.value = this.work.origin()?.path ?? "";
  }

  /** Follows a change, after which nothing that was said of the last save holds. */
  refresh(name: string, isSaved: boolean): void {
    this.path.placeholder = `blueprints/items/${name}.json`;
    if (isSaved) this.say("good", t("blueprint.form.save.done", this.work.origin()?.path ?? ""));
    else this.say("");
  }

  private say(tone: string, ...content: (string | HTMLElement)[]): void {
    this.status.className = tone && `notice ${tone}`;
    this.status.replaceChildren(...content);
  }

  /** Runs one save at a time, so that a double click is not a conflict with itself. */
  private async attempt(save: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    try {
      await save();
    } catch {
      this.say("bad", t("blueprint.form.save.failed"));
    }
    this.busy = false;
  }

  private address(path: string): string {
    return `${this.form.dataset.api}?${new URLSearchParams({ path })}`;
  }

  private async save(path: string, version: string | undefined): Promise<void> {
    const body = this.work.text();
    const headers: HeadersInit = version ? { "If-Match": version } : { "If-None-Match": "*" };
    const response = await fetch(this.address(path), { method: "PUT", headers, body });
    if (response.ok) this.work.saved({ path, version: response.headers.get("ETag") ?? "" }, body);
    else if (response.status === conflict) await this.offerToReplace(path, version ? "changed" : "exists");
    else this.say("bad", t(`blueprint.form.save.${refusals[response.status] ?? "failed"}`));
  }

  /** The offer is for the file as it is now, so that a still later change is refused in its turn. */
  private async offerToReplace(path: string, reason: string): Promise<void> {
    const current = await fetch(this.address(path));
    const version = current.headers.get("ETag") ?? undefined;
    const replace = make("button", { type: "button", class: "button small" }, t("blueprint.form.save.replace"));
    replace.addEventListener("click", () => this.attempt(() => this.save(path, version)));
    const canReplace = current.ok || (current.status === notFound && reason === "changed");
    this.say("bad", t(`blueprint.form.save.${reason}`, path), " ", canReplace ? replace : "");
  }
}
