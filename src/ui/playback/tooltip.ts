import { select } from "d3";
import type { Tip } from "./tips.ts";

const OFFSET = 14;

/** Written straight to the DOM, since what is under a resting pointer changes from frame to frame. */
export function showTip(element: HTMLElement, tip: Tip | undefined, pointer?: MouseEvent): void {
  element.hidden = !tip || !pointer;
  if (!tip || !pointer) {
    delete element.dataset.key;
    return;
  }
  const place = (): void => {
    const { clientX, clientY } = pointer;
    const { offsetWidth, offsetHeight } = element;
    const x = clientX + OFFSET + offsetWidth < innerWidth ? clientX + OFFSET : clientX - OFFSET - offsetWidth;
    const y = clientY + OFFSET + offsetHeight < innerHeight ? clientY + OFFSET : clientY - OFFSET - offsetHeight;
    element.style.translate = `${Math.max(0, x)}px ${Math.max(0, y)}px`;
  };
  if (element.dataset.key !== tip.key) {
    element.dataset.key = tip.key;
    element.replaceChildren();
    const root = select(element);
    const title = root.append("strong");
    title.append("i").attr("class", "stage-swatch").style("background", tip.colour);
    title.append("span").text(tip.title);
    const detail = root.append("code");
    const list = root.append("dl");
    for (const [label, value] of tip.rows) {
      list.append("dt").text(label);
      list.append("dd").text(value);
    }
    void Promise.resolve(tip.detail?.()).then((text) => {
      detail.text(text ?? "");
      if (element.dataset.key === tip.key) place();
    });
  }
  place();
}
