<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="92" tileheight="84" tilecount="26" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0">
  <image source="props/oak.png" width="46" height="56" />
 </tile>
 <tile id="1">
  <image source="props/apple.png" width="46" height="56" />
 </tile>
 <tile id="2">
  <image source="props/cherry.png" width="46" height="56" />
 </tile>
 <tile id="3">
  <image source="props/maple.png" width="46" height="56" />
 </tile>
 <tile id="4">
  <image source="props/pine.png" width="34" height="54" />
 </tile>
 <tile id="5">
  <image source="props/bush.png" width="22" height="20" />
 </tile>
 <tile id="6">
  <image source="props/berries.png" width="22" height="20" />
 </tile>
 <tile id="7">
  <image source="props/boulder.png" width="20" height="18" />
 </tile>
 <tile id="8">
  <image source="props/menhir.png" width="18" height="32" />
 </tile>
 <tile id="9" type="Light">
  <properties>
   <property name="glow" type="color" value="#a03cb4ff" />
  </properties>
  <image source="props/crystal.png" width="22" height="28" />
 </tile>
 <tile id="10">
  <image source="props/fence_across.png" width="32" height="18" />
 </tile>
 <tile id="11">
  <image source="props/fence_down.png" width="8" height="30" />
 </tile>
 <tile id="12">
  <image source="props/fence_corner.png" width="32" height="30" />
 </tile>
 <tile id="13">
  <image source="props/fence_post.png" width="8" height="18" />
 </tile>
 <tile id="14">
  <image source="props/hay.png" width="24" height="22" />
 </tile>
 <tile id="15" type="Light">
  <properties>
   <property name="glow" type="color" value="#38ffb040" />
  </properties>
  <image source="props/lantern.png" width="10" height="24" />
 </tile>
 <tile id="16">
  <image source="props/cottage.png" width="92" height="84" />
 </tile>
 <tile id="17">
  <image source="props/cave.png" width="64" height="48" />
 </tile>
 <tile id="18">
  <image source="props/stairs.png" width="48" height="44" />
 </tile>
 <tile id="19" type="Star">
  <image source="props/star.png" width="13" height="12" />
 </tile>
 <tile id="20" type="Lamb">
  <image source="props/lamb.png" width="16" height="16" />
 </tile>
 <tile id="21" type="Sign">
  <image source="props/sign.png" width="16" height="18" />
 </tile>
 <tile id="22" type="Granny">
  <image source="props/granny.png" width="16" height="24" />
 </tile>
 <tile id="23" type="Pickup">
  <properties>
   <property name="item" value="apple" />
  </properties>
  <image source="props/item_apple.png" width="16" height="16" />
 </tile>
 <tile id="24" type="Pickup">
  <properties>
   <property name="item" value="feather" />
  </properties>
  <image source="props/item_feather.png" width="16" height="16" />
 </tile>
 <tile id="25" type="Pickup">
  <properties>
   <property name="item" value="glowcap" />
  </properties>
  <image source="props/item_glowcap.png" width="16" height="16" />
 </tile>
</tileset>
