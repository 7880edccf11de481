from tests.support.lessons import REQUEST, SOURCE
from tests.support.studio import Studio


def test_a_recurring_note_binds_no_job_until_it_is_adopted_and_none_after_it_is_rejected(tmp_path, redis_url):
    (tmp_path / "ferry.md").write_text(SOURCE)
    (tmp_path / "empty.md").touch()
    with Studio(tmp_path, PRESSROOM_REDIS_URL=redis_url) as studio:
        studio.start_agents()

        def run():
            report = studio.json("run", "--request", REQUEST, "--source", "ferry.md")
            return report["job"], " ".join(section["text"] for section in report["sections"])

        jobs = []
        for note in ("Make it shorter.", "make it shorter", "Too long, please shorten."):
            job, free = run()
            studio.run("rework", job, "s1", "--note", note)
            jobs.append(job)

        research = studio.json("research", "--evidence", "empty.md", "--evidence", "ferry.md")
        assert "empty.md" in research["notices"][0]
        assert sorted(p["kind"] for p in research["evidence"]) == [*["accepted"] * 3, "document", *["note"] * 3]
        [finding] = studio.json("findings")
        assert (finding["rule"], finding["status"], finding["eligible"]) == ("Make it shorter.", "candidate", True)
        assert [piece["job"] for piece in finding["evidence"]] == jobs
        assert run()[1] == free

        studio.run("adopt", finding["id"])
        assert "rules     1 adopted" in studio.run("status").stdout
        assert len(run()[1]) < 0.8 * len(free)

        studio.run("reject", finding["id"])
        assert run()[1] == free
        assert "not eligible" in studio.run("adopt", finding["id"], code=2).stderr
