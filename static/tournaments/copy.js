/** Selects an input or an element's text, and copies it. There is no clipboard object on plain HTTP. */
export async function copyText(element) {
  if (element.select) element.select();
  else getSelection().selectAllChildren(element);
  if (navigator.clipboard) await navigator.clipboard.writeText(element.value ?? element.textContent);
  else document.execCommand("copy");
}
