// A spoken call: the microphone goes to the line, and the line's audio to the speaker.

import { t } from "./language.js";

const REFUSED = 1008;

/** Plays audio end to end, and reports each mark once all that came before it has been played. */
function speaker(context, onPlayed) {
  const playing = new Map(); // each source, with the marks that follow it
  let ends = 0;
  return {
    play(bytes) {
      const samples = Float32Array.from(new Int16Array(bytes), (sample) => sample / 32768);
      const buffer = new AudioBuffer({ length: samples.length, sampleRate: context.sampleRate });
      buffer.copyToChannel(samples, 0);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.onended = () => {
        playing.get(source)?.forEach(onPlayed);
        playing.delete(source);
      };
      ends = Math.max(ends, context.currentTime);
      source.start(ends);
      ends += buffer.duration;
      playing.set(source, []);
    },
    mark: (name) => (playing.size ? [...playing.values()].at(-1).push(name) : onPlayed(name)),
    clear() {
      for (const source of playing.keys()) source.stop();
      playing.clear();
      ends = 0;
    },
  };
}

async function openMicrophone() {
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1, echoCancellation: true } });
  } catch {
    throw new Error(t(isSecureContext ? "noMicrophone" : "microphoneNeedsTls"));
  }
}

/** `onMessage` gets the call in writing, and `onLevel` the microphone's. `ended` says whether it was refused. */
export async function ringAloud(path, token, onMessage, onLevel) {
  const context = new AudioContext(); // first, while the click still counts
  let stream;
  const release = () => {
    stream?.getTracks().forEach((track) => track.stop());
    if (context.state !== "closed") context.close();
  };
  try {
    stream = await openMicrophone();
    await context.audioWorklet.addModule("static/microphone.js");
  } catch (error) {
    release();
    throw error;
  }

  const socket = new WebSocket(new URL(path, location).href.replace("http", "ws"));
  const send = (content) =>
    socket.readyState === WebSocket.OPEN && socket.send(content instanceof ArrayBuffer ? content : JSON.stringify(content));
  const output = speaker(context, (played) => send({ played }));
  const microphone = new AudioWorkletNode(context, "microphone", { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" });
  context.createMediaStreamSource(stream).connect(microphone);
  microphone.port.onmessage = ({ data }) => {
    send(data);
    onLevel(Math.max(...new Int16Array(data)) / 32768);
  };

  socket.binaryType = "arraybuffer";
  socket.onopen = () => send({ rate: context.sampleRate, token });
  socket.onmessage = ({ data }) => {
    if (data instanceof ArrayBuffer) return output.play(data);
    const message = JSON.parse(data);
    if (message.mark) output.mark(message.mark);
    else if (message.clear) output.clear();
    else onMessage(message);
  };
  let resolve;
  const ended = new Promise((settle) => (resolve = settle));
  const close = ({ code } = {}) => {
    socket.onclose = socket.onmessage = null;
    socket.close(1000);
    release();
    resolve({ refused: code === REFUSED });
  };
  socket.onclose = close;
  return { send, ended, close };
}
