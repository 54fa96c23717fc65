"""What only the endless modes have: new floors, sightings, the rig, quests and standing."""
