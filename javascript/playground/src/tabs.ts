// https://www.w3.org/WAI/ARIA/apg/patterns/tabs/

import { byId } from "./dom.js";

/** `onSelect` gets the name of a tab, such as `tree`, and is called at once for the first. */
export function setUpTabs(onSelect: (name: string) => void): void {
  const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
  const select = (chosen: HTMLElement) => {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
    }
    onSelect(chosen.id.replace("-tab", ""));
  };
  for (const [index, tab] of tabs.entries()) {
    const targets: Partial<Record<string, number>> = {
      ArrowLeft: index - 1,
      ArrowRight: (index + 1) % tabs.length,
      Home: 0,
      End: -1,
    };
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const target = tabs.at(targets[event.key] ?? tabs.length);
      if (!target) return;
      event.preventDefault();
      target.focus();
      select(target);
    });
    if (index === 0) select(tab);
  }
}
