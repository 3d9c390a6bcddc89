// Runs before the page's own script, which an old browser may not even parse. So this one is no module, and keeps to
// old syntax. It fills in the little that iOS 16 lacks, and tells anything older what the page needs.

if (
  !(
    "toSorted" in Array.prototype &&
    window.CSS &&
    CSS.supports("container-type", "size") &&
    CSS.supports("selector(:has(a))")
  )
) {
  document.getElementsByClassName("too-old")[0].removeAttribute("hidden");
}

if (!Map.groupBy) {
  Map.groupBy = (items, keyOf) => {
    const groups = new Map();
    Array.from(items).forEach((item, index) => {
      const key = keyOf(item, index);
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    });
    return groups;
  };
}

if (!Element.prototype.checkVisibility) {
  Element.prototype.checkVisibility = function () {
    return this.getClientRects().length > 0;
  };
}

// Our popovers are always on show, and are popovers only to be above a dialog. Inside it, they are too.
if (!HTMLElement.prototype.showPopover) {
  HTMLElement.prototype.hidePopover = () => {};
  HTMLElement.prototype.showPopover = function () {
    const dialog = Array.from(document.querySelectorAll("dialog[open]")).pop();
    if (!dialog) return;
    dialog.append(this);
    dialog.addEventListener("close", () => this.parentNode === dialog && document.body.append(this));
  };
}
