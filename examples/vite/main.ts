import { createTranslator } from "qhat";

const modelUrl = `${import.meta.env.BASE_URL}models/en-de/`;
const translator = await createTranslator({ to: "de", modelUrl });
const { text } = await translator.translate("The house is small.");
document.querySelector("output")?.append(text);
