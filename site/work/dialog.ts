import { download, part } from "../page/dom.ts";
import type { Site } from "../page/site.ts";
import type { Trouble } from "./store.ts";
import { exportWork, importWork, MAX_FILE_BYTES } from "./transfer.ts";

const TROUBLES: Record<Trouble, string> = {
  blocked: "Your work is not being saved: this browser blocks storage here. Download it before you leave.",
  full: "Your work is not being saved: this browser's storage is full. Download it before you leave.",
  damaged:
    "Some saved work is damaged and could not be read. It has been left as it is, and the download holds it.",
};

/** "My work": download, import and clear. */
export function mountWorkDialog(root: HTMLElement, site: Site): void {
  const { store, notices, config: { course } } = site;
  const dialog = part<HTMLDialogElement>(root, "work");
  const message = part(dialog, "message");
  const [name, studentId] = ["name", "student-id"].map((field) => part<HTMLInputElement>(dialog, field));
  const copy = part<HTMLTextAreaElement>(dialog, "copy");
  const confirmation = part(dialog, "confirmation");

  const fill = () => {
    const profile = store.read("profile", "learner");
    name.value = profile?.name ?? "";
    studentId.value = profile?.studentId ?? "";
    copy.value = exportWork(store, course.id);
  };
  const save = () => {
    const owner = store.read("profile", "learner")?.name.trim().replace(/[^\p{L}\p{N}]+/gu, "-");
    download(`${course.id}-${owner || "work"}.json`, exportWork(store, course.id));
  };

  store.onTrouble = (trouble) => {
    if (trouble) notices.show("storage", TROUBLES[trouble], { "Download my work": save });
    else notices.hide("storage");
  };
  part(root, "open-work").onclick = () => {
    fill();
    message.textContent = "";
    confirmation.hidden = true;
    dialog.showModal();
  };
  name.oninput = studentId.oninput = () => {
    store.write("profile", "learner", { name: name.value, studentId: studentId.value });
    copy.value = exportWork(store, course.id);
  };
  copy.onfocus = () => copy.select();
  part(dialog, "close").onclick = () => dialog.close();
  part(dialog, "download").onclick = save;

  const picker = part<HTMLInputElement>(dialog, "file");
  part(dialog, "import").onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files!;
    try {
      if (file.size > MAX_FILE_BYTES) throw new Error(`It is larger than ${MAX_FILE_BYTES / 1e6} MB.`);
      const undo = importWork(store, course.id, await file.text());
      dialog.close();
      notices.show(
        "import",
        "Your work was imported. Any draft that it replaced is in that problem's history.",
        {
          Undo: undo,
        },
      );
    } catch (error) {
      message.textContent = `${file.name} was not imported, and nothing changed. ${(error as Error).message}`;
    }
    picker.value = "";
  };

  part(dialog, "clear").onclick = () => {
    confirmation.hidden = false;
    part(dialog, "keep").focus();
  };
  part(dialog, "keep").onclick = () => dialog.close();
  part(dialog, "confirm").onclick = () => {
    store.clear();
    site.afterClearing();
  };
}
