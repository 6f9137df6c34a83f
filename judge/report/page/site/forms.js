// A form with data-post goes to the API as JSON. What was typed stays if it is refused.

// By a form's id: what adds to its fields, and what follows its success.
const completions = new Map();
const sequels = new Map();

function valueOf(control) {
  if (control.type === "datetime-local") return `${new Date(control.value).toISOString().slice(0, 16)}Z`;
  if ("number" in control.dataset) return Number(control.value);
  return control.type === "submit" && control.value === "true" ? true : control.value;
}

function fieldsOf(form, button) {
  const isSent = (control) =>
    control.name && control.value && control.type !== "file" && (control.type !== "submit" || control === button);
  return Object.fromEntries([...form.elements].filter(isSent).map((control) => [control.name, valueOf(control)]));
}

function tell(form, text, isError = false) {
  form.querySelector(".reply")?.remove();
  if (!text) return;
  const reply = Object.assign(document.createElement("p"), { className: isError ? "reply error" : "reply faint" });
  reply.setAttribute("role", isError ? "alert" : "status");
  reply.textContent = text;
  form.append(reply);
}

async function post(path, fields) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  const response = await fetch(path, request).catch(() => {
    throw new Error("The server did not answer, so this may not have arrived.");
  });
  const answer = await response.json().catch(() => ({ error: `The server answered with ${response.status}.` }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

async function send(form, button) {
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (form.ariaBusy || (question && !confirm(question))) return;
  form.ariaBusy = "true";
  tell(form, "");
  const slow = setTimeout(() => tell(form, "Working…"), 500);
  try {
    const fields = fieldsOf(form, button);
    await completions.get(form.id)?.(fields, button);
    const answer = await post(button?.dataset.post ?? form.dataset.post, fields);
    tell(form, "");
    if ("clears" in form.dataset) form.reset();
    if (answer.page) location.assign(answer.page);
    (sequels.get(form.id) ?? askAgain)(answer);
  } catch (error) {
    tell(form, error.message, true);
  } finally {
    clearTimeout(slow);
    form.ariaBusy = null;
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if ("post" in form.dataset) send(form, event.submitter);
  else location.search = new URLSearchParams(fieldsOf(form));
});

// The next person at this machine must not find a draft.
function goOn(path) {
  sessionStorage.clear();
  if (path === location.pathname) location.reload();
  else location.replace(path);
}

sequels.set("sign-in", () => goOn(location.pathname === "/sign-in" ? "/" : location.pathname));
sequels.set("sign-out", () => goOn("/"));

const signIn = document.getElementById("sign-in");
if (signIn && location.pathname === "/sign-in" && location.hash) {
  signIn.elements.code.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if ("trustsLink" in signIn.dataset) signIn.requestSubmit();
}

