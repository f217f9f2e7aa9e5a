// The portal asks for a name only on the pages of the games that import this.

/** The name that the visitor gave the portal, or "". */
export function playerName() {
  try {
    return String(JSON.parse(localStorage.getItem("player") ?? "null")?.name ?? "");
  } catch {
    return "";
  }
}
