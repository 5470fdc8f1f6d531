// Plays sounds and music. A browser allows that only once the user has pressed something.

class Sound {
  /** @type {{context: AudioContext, effects: GainNode, music: GainNode} | null} */
  #mixer = null;
  /** @type {Map<string, AudioBufferSourceNode>} */
  #voices = new Map();
  /** @type {AudioBufferSourceNode | null} */
  #music = null;
  #tuneFile = new Uint8Array();
  #volumes = { musicVolume: 0, effectsVolume: 0 };

  /** Call this whenever the user presses something, or comes back to the page. */
  resume() {
    if (this.#mixer) {
      this.#mixer.context.resume().catch(() => {});
    } else if (navigator.userActivation?.hasBeenActive ?? true) {
      const context = new AudioContext();
      const effects = context.createGain();
      const music = context.createGain();
      effects.connect(context.destination);
      music.connect(context.destination);
      this.#mixer = { context, effects, music };
      this.setVolumes(this.#volumes);
      this.loop(this.#tuneFile);
    }
  }

  suspend() {
    this.#mixer?.context.suspend().catch(() => {});
  }

  /** @param {{musicVolume: number, effectsVolume: number}} volumes In percent. */
  setVolumes(volumes) {
    this.#volumes = volumes;
    if (this.#mixer) {
      // They are squared, so that even steps of a setting sound even.
      this.#mixer.music.gain.value = (volumes.musicVolume / 100) ** 2;
      this.#mixer.effects.gain.value = (volumes.effectsVolume / 100) ** 2;
    }
  }

  /**
   * A sound has at most one voice, and starts over when it is asked for again.
   * @param {{name: string, channels: number, rate: number, volume: number, pan: number}} sound
   * @param {Bytes} bytes
   */
  play({ name, channels, rate, volume, pan }, bytes) {
    if (this.#mixer?.context.state !== "running" || bytes.length === 0) {
      return;
    }
    const { context, effects } = this.#mixer;
    const previous = this.#voices.get(name);
    previous?.stop();
    const buffer = previous?.buffer ?? toAudioBuffer(bytes, channels, context.sampleRate);
    // Browsers refuse a buffer with an unusual rate, so the voice is sped up or slowed instead.
    const playbackRate = rate / context.sampleRate;
    const voice = new AudioBufferSourceNode(context, { buffer, playbackRate });
    // A panner shares one channel's power between two, which takes 3 dB off.
    const gain = pan === 0 ? volume : volume * Math.SQRT2;
    let output = voice.connect(new GainNode(context, { gain }));
    if (pan !== 0) {
      output = output.connect(new StereoPannerNode(context, { pan }));
    }
    output.connect(effects);
    voice.start();
    this.#voices.set(name, voice);
  }

  /** @param {Bytes} file With no bytes, the music stops. */
  loop(file) {
    const ownFile = file.slice();
    this.#tuneFile = ownFile;
    this.#music?.stop();
    this.#music = null;
    if (!this.#mixer || ownFile.length === 0) {
      return;
    }
    const { context, music } = this.#mixer;
    /** @type {(buffer: AudioBuffer) => void} */
    const start = (buffer) => {
      if (this.#tuneFile === ownFile) {
        this.#music = new AudioBufferSourceNode(context, { buffer, loop: true });
        this.#music.connect(music);
        this.#music.start();
      }
    };
    const refuse = () => showStatus("This browser cannot play the music.", true);
    context.decodeAudioData(ownFile.buffer).then(start, refuse);
  }
}

/**
 * @param {Bytes} bytes Interleaved 16-bit samples.
 * @param {number} numberOfChannels
 * @param {number} sampleRate
 */
function toAudioBuffer(bytes, numberOfChannels, sampleRate) {
  const samples = new Int16Array(bytes.slice().buffer);
  const length = Math.ceil(samples.length / numberOfChannels);
  const buffer = new AudioBuffer({ length, numberOfChannels, sampleRate });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const target = buffer.getChannelData(channel);
    for (let index = 0; index < length; index++) {
      target[index] = (samples[index * numberOfChannels + channel] ?? 0) / 32768;
    }
  }
  return buffer;
}
