// What the page's Rust imports as editor.js.
export { Editor } from "./editor";
export { ExpressionEditor } from "./expression";
export { LessonEditor } from "./lesson";
