// Goes through the exported lesson on conflicts, and replaces the page by what it found.
{
  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent);
  const drawn = () => visible("figure")[0].firstChild.textContent;
  const isHidden = () => visible(".asking").length === 1 && !drawn().includes("alloc_tensor");
  const found = ["RESULT", `source ${drawn().includes("tensor.insert")}`];
  ["ArrowRight", "ArrowRight", "ArrowRight"].forEach(press);
  visible("[data-right=no]")[0].click();
  found.push(`why ${visible(".why")[0].textContent.slice(0, 11)}`, `hidden ${isHidden()}`);
  press("ArrowRight");
  found.push(`then ${document.getElementById("place").textContent}`, `hidden ${isHidden()}`);
  press("ArrowRight");
  const before = drawn();
  press("[");
  found.push(`frames ${visible("figure").length}`, `moves ${drawn() !== before}`);
  press("End");
  found.push(`hints ${visible("summary").length}`);
  document.body.textContent = found.join("|");
}
