"""Times faster-whisper on each chunk of a recording, with its model loaded and at its fastest settings."""

import json
import sys
import time

from faster_whisper import WhisperModel, decode_audio

RATE = 16000
request = json.load(sys.stdin)
model = WhisperModel(request["model"], device="cpu", compute_type="int8", cpu_threads=request["threads"])
audio = decode_audio(request["file"])
options = {"beam_size": 1, "temperature": 0, "without_timestamps": True, "condition_on_previous_text": False}


def hear(start, end):
    began = time.perf_counter()
    segments, _ = model.transcribe(audio[int(start * RATE) : int(end * RATE)], language=request["language"], **options)
    text = "".join(segment.text for segment in segments)
    return {"text": text, "seconds": time.perf_counter() - began}


hear(*request["chunks"][0])
json.dump([hear(*chunk) for chunk in request["chunks"]], sys.stdout)
