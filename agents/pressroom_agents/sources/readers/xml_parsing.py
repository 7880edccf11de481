"""XML from a stranger's file."""

from lxml import etree

SAFE = etree.XMLParser(resolve_entities=False)  # an entity could name a file on this machine
