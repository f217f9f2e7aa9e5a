// Runs inline before the first paint, so that the page never flashes in the wrong theme.
import { recall } from "./storage";

const root = document.documentElement;
root.classList.add("js");
const theme = recall("theme");
if (theme === "light" || theme === "dark") root.dataset.theme = theme;
