import { provide } from "../page/modules.ts";
import { mountQuestions } from "./questions.ts";
import { mountReview } from "./review.ts";

provide("deck", (root, { store }, signal) => {
  mountReview(root, store, root.dataset.deck!, signal);
  mountQuestions(root, store, root.dataset.deck!, signal);
});
