import { createTranslator } from "qhat";

const translator = await createTranslator({ to: "de", modelUrl: "models/en-de" });
console.log((await translator.translate("The house is small.")).text);
