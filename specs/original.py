"""What a translation is made from. It is a file of the new job, which therefore outlives the old one."""

from specs.article import Article
from specs.record import Record
from specs.section import Plan


class Original(Record):
    plan: Plan
    article: Article
