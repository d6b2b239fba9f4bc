import { createTranslator } from "qhat";

const translator = await createTranslator({ to: "de", modelUrl: "models/en-de/" });
const { text } = await translator.translate("The house is small.");
document.querySelector("output")?.append(text);
