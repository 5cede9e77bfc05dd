def publish(campaign_id: str) -> None:
    """Tells the campaign's open screens to read again, once the present transaction commits."""
