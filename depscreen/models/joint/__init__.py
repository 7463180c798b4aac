"""Models that read several inputs together."""
