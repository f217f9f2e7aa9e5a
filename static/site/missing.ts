// Most hosts answer every unknown address with the first language's 404 page.
import { fileURL, findAll } from "./dom";

/** Goes to the page of the language that the address is in, and puts the address back once there. */
export function showMissingInItsLanguage(): void {
  if (!document.querySelector("[data-missing]")) return;
  const asked = new URLSearchParams(location.search).get("missing");
  if (asked && location.pathname.endsWith("/404.html")) {
    history.replaceState(null, "", location.origin + asked.replace(/^\/*/, "/"));
    return;
  }
  const homes = findAll<HTMLAnchorElement>("a.language").map((link) => link.href);
  const home = homes.find((address) => address !== fileURL("") && location.href.startsWith(address));
  if (home) location.replace(`${home}404.html?${new URLSearchParams({ missing: location.pathname })}`);
}
