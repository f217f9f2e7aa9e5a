// Follows the portal's light or dark theme. Load it in <head> as a plain script, so that it runs before the first paint.
function followTheme() {
  try {
    document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("playsite:theme")) ?? "system";
  } catch {
    // Storage is blocked: the system's theme applies.
  }
}

followTheme();
addEventListener("storage", followTheme);
