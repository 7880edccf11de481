"""Every model that Pressroom names. Providers retire models, so a test holds these to the client's list."""

OPENAI_URL = "https://api.openai.com/v1"
SUGGESTED_MODEL = "gpt-6-luna"  # in .env.example and the manual; no text model is ever chosen for the user
IMAGE_MODEL = "gpt-image-2.6-sunburst"  # of the current pair, the one that keeps a subject's detail through an edit
