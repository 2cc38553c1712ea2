import { pack } from "./codec";

onmessage = async ({ data }) => postMessage(await pack(data));
