"use client";

import { createTranslator } from "qhat";
import { useEffect, useState } from "react";

export default function Page() {
  const [text, setText] = useState("");
  useEffect(() => {
    const unmounted = new AbortController();
    const { signal } = unmounted;
    async function translate() {
      const translator = await createTranslator({ to: "de", modelUrl: "/models/en-de/", signal });
      try {
        setText((await translator.translate("The house is small.", { signal })).text);
      } finally {
        translator.destroy();
      }
    }
    translate().catch((error: Error) => signal.aborted || setText(error.message));
    return () => unmounted.abort();
  }, []);
  return <output lang="de">{text}</output>;
}
