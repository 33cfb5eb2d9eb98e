<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="island" tilewidth="32" tileheight="16" tilecount="6" columns="16">
 <image source="island.png" width="512" height="16" />
 <tile id="2" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="2" duration="400" />
   <frame tileid="3" duration="400" />
   <frame tileid="4" duration="400" />
  </animation>
 </tile>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="16" />
  </objectgroup>
 </tile>
</tileset>
