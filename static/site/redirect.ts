// An old address leads on to the new one with its query and its fragment, which a refresh would lose.
const target = document.currentScript?.dataset.to;
if (target) location.replace(target + location.search + location.hash);
