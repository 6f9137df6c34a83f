// The form on a problem's page.

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result.split(",")[1] ?? ""));
    reader.addEventListener("error", () => reject(new Error(`${file.name} has changed or is gone. Choose it again.`)));
    reader.readAsDataURL(file);
  });
}

function keepDrafts({ problem, code, language }) {
  const key = `draft ${document.body.dataset.person} ${problem.value}`;
  code.value ||= sessionStorage.getItem(key) ?? "";
  code.addEventListener("input", () => sessionStorage.setItem(key, code.value));
  const usual = localStorage.getItem("language");
  if ([...language.options].some((option) => option.value === usual)) language.value = usual;
  language.addEventListener("change", () => localStorage.setItem("language", language.value));
}

// A chosen file goes in the place of the text, byte for byte.
function watchFile({ file, code, language, name: typedName }) {
  const drop = document.getElementById("drop-file");
  const show = () => {
    const name = file.files[0]?.name.toLowerCase();
    drop.hidden = !name;
    if (name && typedName) typedName.value = file.files[0].name;
    if (code) code.disabled = Boolean(name);
    const fits = (option) => option.dataset.extensions.split(" ").some((end) => name?.endsWith(end));
    if (language && !fits(language.selectedOptions[0])) language.value = [...language.options].find(fits)?.value ?? language.value;
  };
  file.addEventListener("change", show);
  // Otherwise, to choose the same file after an edit would be no change.
  file.addEventListener("click", () => {
    file.value = "";
    show();
  });
  drop.addEventListener("click", () => {
    file.value = "";
    show();
    file.focus();
  });
  show();
}

const editor = document.getElementById("editor");
if (editor) {
  if (editor.elements.code) keepDrafts(editor.elements);
  watchFile(editor.elements);
  completions.set("editor", async (fields, button) => {
    const [file] = editor.elements.file.files;
    if (file) Object.assign(fields, { code: undefined, name: fields.name ?? file.name, file: await base64Of(file) });
    else fields.code ??= "";
    if (button?.id === "run-input") fields.input = document.getElementById("own-input").value.replace(/[^\n]$/, "$&\n");
  });
  // The page may show the submission before its receipt comes, and must not jump at a later change.
  sequels.set("editor", ({ id }) => {
    const latest = document.getElementById("latest");
    const reveal = () => {
      if (!latest.querySelector(`[href="/submissions/${id}"]`)) return;
      arrival.disconnect();
      latest.scrollIntoView({ block: "nearest" });
    };
    const arrival = new MutationObserver(reveal);
    arrival.observe(latest, { childList: true });
    reveal();
    askAgain();
  });
}
