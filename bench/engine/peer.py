"""Runs faster-whisper on the files of a JSON request read from standard input, and prints what it heard."""

import json
import sys

import numpy
from faster_whisper import BatchedInferencePipeline, WhisperModel, decode_audio

RATE = 16000
request = json.load(sys.stdin)
model = WhisperModel(request["model"], device=request["device"], compute_type=request["precision"], cpu_threads=request["threads"])
common = {"language": request["language"], "word_timestamps": True, "condition_on_previous_text": False}


def describe(segments, offset=0.0):
    def timed(item):
        return {"start": item.start - offset, "end": item.end - offset}

    return [
        {**timed(s), "text": s.text, "words": [{**timed(w), "text": w.word.strip(), "confidence": w.probability} for w in s.words]}
        for s in segments
    ]


def fastest(files):
    """Greedy and batched. The pipeline batches only within one recording, so short takes are laid end to end."""
    pipeline = BatchedInferencePipeline(model)
    options = {**common, "beam_size": 1, "batch_size": 8}
    audios = [decode_audio(file) for file in files]
    if max(map(len, audios)) >= 29 * RATE:
        return [describe(pipeline.transcribe(audio, **options)[0]) for audio in audios]
    edges = numpy.cumsum([0, *map(len, audios)]) / RATE
    clips = [{"start": start, "end": end} for start, end in zip(edges, edges[1:])]
    segments = list(pipeline.transcribe(numpy.concatenate(audios), clip_timestamps=clips, **options)[0])
    return [describe([s for s in segments if c["start"] <= (s.start + s.end) / 2 < c["end"]], c["start"]) for c in clips]


def reference(files):
    return [describe(model.transcribe(file, beam_size=5, vad_filter=False, **common)[0]) for file in files]


json.dump({"reference": reference, "fastest": fastest}[request["settings"]](request["files"]), sys.stdout)
