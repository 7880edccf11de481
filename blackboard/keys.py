"""The map of every Redis key.

pressroom:format               string  the version of this layout
pressroom:briefs               list    the planner's queue; LPUSH a brief's text
pressroom:inbox                hash    a brief's path in inbox/ -> the version of it that became a job
pressroom:jobs                 zset    every job, by when it was made
pressroom:live                 zset    jobs that have not ended, likewise
pressroom:outcomes             hash    outcome -> how many jobs have it
pressroom:resumable            hash    fingerprint of a `run` -> its job, until the result is written
pressroom:undelivered          set     ended jobs that outbox/ does not show yet
pressroom:leases               zset    "JOB LIGHT", by when the lease runs out on Redis's clock (ms)
pressroom:agents               zset    running agents, likewise
pressroom:wake                 channel the id of a job whose lights changed

pressroom:shelves              hash    name -> a shelf, as JSON
pressroom:shelf:NAME:jobs      set     the jobs that took files from it

pressroom:evidence             hash    id -> a piece of evidence, as JSON
pressroom:findings             hash    id -> a finding, as JSON
pressroom:findings:version     string  counts the writes to the findings
pressroom:findings:adopted     hash    id -> an adopted finding, which is a rule
pressroom:findings:rejected    set     ids
pressroom:findings:paused      set     ids of rules that no new job takes
pressroom:studies              zset    entries with a `research` light, by when they were made; keyed like jobs
pressroom:studies:last         string  when scheduled research last began, on Redis's clock (ms)

pressroom:job:ID:lights        hash    light -> status. The truth about the job
pressroom:job:ID:ledger        hash    version; state (revisions, attempts, notes, as JSON); outcome
pressroom:job:ID:leases        hash    light -> the token that holds it
pressroom:job:ID:work          hash    "LIGHT@REVISION" -> a record of specs/, as JSON
pressroom:job:ID:authors       hash    "LIGHT@REVISION" -> "AUTHOR SECONDS"
pressroom:job:ID:trace         list    steps, as JSON
pressroom:job:ID:replies       hash    a request's hash -> the model's valid reply
pressroom:job:ID:usage         hash    calls, tokens and cost
pressroom:job:ID:cuts          hash    "LIGHT@REVISION" -> "LEFT_OUT ALL", of a prompt that was cut to fit
pressroom:job:ID:waits         zset    "LIGHT REASON" for waiting on a model, by when it lapses; it expires by itself
pressroom:job:ID:followed      string  a command began to wait for this job, and has not seen it settle
pressroom:job:ID:follower      string  that command is alive; it expires by itself
pressroom:job:ID:posts         hash    what publishing must remember to update a post
pressroom:job:ID:publishing    string  held while it is being published; it expires by itself
pressroom:job:ID:files         set     hashes of the files that the job owns
pressroom:job:ID:evidence      set     ids of the evidence that leaves with the job

pressroom:calls:leases         zset    every token, by when it lapses on Redis's clock (ms)
pressroom:calls:held           set     the tokens whose calls are under way
pressroom:calls:waiting        zset    the other tokens, by their turn
pressroom:calls:turns          zset    job -> the last turn that it took
pressroom:calls:ceiling        hash    limit -> a lower limit, after an overload; it expires by itself
pressroom:calls:granted:ID     channel a token of process ID that now holds a slot
pressroom:calls:progress       zset    when a long call was sent -> when it was last heard from; it expires by itself

pressroom:file:SHA             hash    data -> the bytes; other fields cache what was read from them
pressroom:file:SHA:owners      set     the file leaves with the last of them
"""

from typing import Literal, get_args

FORMAT = "pressroom:format"
QUEUE = "pressroom:briefs"
INBOX = "pressroom:inbox"
JOBS = "pressroom:jobs"
LIVE = "pressroom:live"
OUTCOMES = "pressroom:outcomes"
RESUMABLE = "pressroom:resumable"
UNDELIVERED = "pressroom:undelivered"
LEASES = "pressroom:leases"
AGENTS = "pressroom:agents"
WAKE = "pressroom:wake"

SHELVES = "pressroom:shelves"

EVIDENCE = "pressroom:evidence"
FINDINGS = "pressroom:findings"
FINDINGS_VERSION = "pressroom:findings:version"
ADOPTED = "pressroom:findings:adopted"
REJECTED = "pressroom:findings:rejected"
PAUSED = "pressroom:findings:paused"
STUDIES = "pressroom:studies"
STUDIED = "pressroom:studies:last"
SLOTS = [f"pressroom:calls:{name}" for name in ("leases", "held", "waiting", "turns", "ceiling")]
GRANTED = "pressroom:calls:granted:"
PROGRESS = "pressroom:calls:progress"

Part = Literal[
    "lights",
    "ledger",
    "leases",
    "work",
    "authors",
    "trace",
    "replies",
    "usage",
    "cuts",
    "waits",
    "followed",
    "follower",
    "posts",
    "publishing",
    "files",
    "evidence",
]
PARTS: tuple[Part, ...] = get_args(Part)

FILE = "pressroom:file:"


def job(job_id: str, part: Part) -> str:
    return f"pressroom:job:{job_id}:{part}"


def shelf_jobs(name: str) -> str:
    return f"pressroom:shelf:{name}:jobs"


def file(sha: str) -> str:
    return FILE + sha


def owners(sha: str) -> str:
    return f"{FILE}{sha}:owners"
