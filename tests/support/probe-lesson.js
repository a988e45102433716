// Goes through the exported lesson on conflicts, and replaces the page by what it found.
{
  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent);
  const found = ["RESULT", `source ${visible("li").length}`];
  ["ArrowRight", "ArrowRight", "ArrowRight"].forEach(press);
  found.push(`colours ${visible("code[style]").length}`);
  visible("[data-right=no]")[0].click();
  found.push(`why ${visible(".why")[0].textContent.slice(0, 11)}`, `hidden ${!visible(".headline").length}`);
  press("ArrowRight");
  found.push(`then ${document.getElementById("place").textContent}`, `hidden ${!visible(".headline").length}`);
  press("ArrowRight");
  const [frame, ...others] = visible("figure");
  press("[");
  found.push(`frames ${1 + others.length}`, `moves ${visible("figure")[0] === frame.previousElementSibling}`);
  press("End");
  found.push(`hints ${visible("summary").length}`);
  document.body.textContent = found.join("|");
}
