// The build puts this first in the pages of an entry that shares its storage and may clear it.
import { isOurs } from "../site/storage";

const { clear } = Storage.prototype;
Storage.prototype.clear = function (this: Storage) {
  if (this !== localStorage) {
    clear.call(this);
    return;
  }
  for (const key of Object.keys(this)) {
    if (!isOurs(key, this.getItem(key))) this.removeItem(key);
  }
};
document.currentScript?.remove(); // a small game may count on the order of its elements
