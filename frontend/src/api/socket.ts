/** The server says something every five seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 15_000;

/** Pass on a WebSocket's messages until it closes, falls silent or is no longer wanted. */
export function listen<Message>(
  path: string,
  signal: AbortSignal,
  receive: (message: Message) => void,
): Promise<void> {
  return new Promise((resolve) => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/v1${path}`);
    let silence = setTimeout(end, SILENCE_MS);

    function end() {
      clearTimeout(silence);
      signal.removeEventListener("abort", end);
      socket.onmessage = null;
      // Closing one that is still connecting would put a warning in the console.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
      resolve();
    }

    signal.addEventListener("abort", end);
    socket.onclose = end;
    socket.onmessage = ({ data }) => {
      clearTimeout(silence);
      silence = setTimeout(end, SILENCE_MS);
      receive(JSON.parse(data));
    };
  });
}
