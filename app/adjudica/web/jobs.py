"""A job that writes, as the pages and the API show it."""

from dataclasses import replace

from adjudica.services.runtime.jobs import Job
from adjudica.web.flags import naming_fields
from adjudica.web.urls import corpus_url


def shown_job(job: Job) -> Job:
    """A job that was stopped just after saving its work has left only the name of its corpus."""
    result = {"url": corpus_url(job.result["corpus"])} if "corpus" in job.result else job.result
    return replace(job, message=naming_fields(job.message), result=result)
