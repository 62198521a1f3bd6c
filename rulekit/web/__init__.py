"""The web table: any ruleset, played in browsers. It needs the extra `web`."""
