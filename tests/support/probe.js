// Presses keys in an exported page, and replaces the page by what it found.
const shown = () => [...document.querySelectorAll("section:not([hidden])")].map((each) => each.dataset.step).join();
const seen = ["Home", "ArrowRight", "End", "ArrowLeft"].map((key) => {
  dispatchEvent(new KeyboardEvent("keydown", { key }));
  return shown();
});
const text = document.body.textContent + document.querySelector("template").content.textContent;
document.body.textContent = [
  "RESULT",
  seen.join(" "),
  document.title.length,
  document.querySelectorAll("img, a, [src], [href], section script").length,
  document.querySelectorAll("section figure").length,
  document.querySelector(".note b").textContent,
  ["<b>First</b>", "</td><\/script>", "still reads"].every((part) => text.includes(part)),
].join("|");
