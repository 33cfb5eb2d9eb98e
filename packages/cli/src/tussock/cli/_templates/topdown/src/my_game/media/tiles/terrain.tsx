<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="terrain" tilewidth="16" tileheight="16" tilecount="305" columns="16">
 <image source="terrain.png" width="256" height="320" />
 <tile id="12" type="Path" />
 <tile id="15" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="15" duration="240" />
   <frame tileid="16" duration="240" />
   <frame tileid="17" duration="240" />
   <frame tileid="18" duration="240" />
  </animation>
 </tile>
 <tile id="19" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="19" duration="240" />
   <frame tileid="20" duration="240" />
   <frame tileid="21" duration="240" />
   <frame tileid="22" duration="240" />
  </animation>
 </tile>
 <tile id="23" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="24" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="25" type="Path" />
 <tile id="28" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="28" duration="240" />
   <frame tileid="29" duration="240" />
   <frame tileid="30" duration="240" />
   <frame tileid="31" duration="240" />
  </animation>
 </tile>
 <tile id="32" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="32" duration="240" />
   <frame tileid="33" duration="240" />
   <frame tileid="34" duration="240" />
   <frame tileid="35" duration="240" />
  </animation>
 </tile>
 <tile id="36" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="37" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="38" type="Path" />
 <tile id="41" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="41" duration="240" />
   <frame tileid="42" duration="240" />
   <frame tileid="43" duration="240" />
   <frame tileid="44" duration="240" />
  </animation>
 </tile>
 <tile id="45" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="45" duration="240" />
   <frame tileid="46" duration="240" />
   <frame tileid="47" duration="240" />
   <frame tileid="48" duration="240" />
  </animation>
 </tile>
 <tile id="49" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="50" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="51" type="Path" />
 <tile id="54" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="54" duration="240" />
   <frame tileid="55" duration="240" />
   <frame tileid="56" duration="240" />
   <frame tileid="57" duration="240" />
  </animation>
 </tile>
 <tile id="58" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="58" duration="240" />
   <frame tileid="59" duration="240" />
   <frame tileid="60" duration="240" />
   <frame tileid="61" duration="240" />
  </animation>
 </tile>
 <tile id="62" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="63" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="64" type="Path" />
 <tile id="67" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="67" duration="240" />
   <frame tileid="68" duration="240" />
   <frame tileid="69" duration="240" />
   <frame tileid="70" duration="240" />
  </animation>
 </tile>
 <tile id="71" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="71" duration="240" />
   <frame tileid="72" duration="240" />
   <frame tileid="73" duration="240" />
   <frame tileid="74" duration="240" />
  </animation>
 </tile>
 <tile id="75" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="76" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="77" type="Path" />
 <tile id="80" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="80" duration="240" />
   <frame tileid="81" duration="240" />
   <frame tileid="82" duration="240" />
   <frame tileid="83" duration="240" />
  </animation>
 </tile>
 <tile id="84" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="84" duration="240" />
   <frame tileid="85" duration="240" />
   <frame tileid="86" duration="240" />
   <frame tileid="87" duration="240" />
  </animation>
 </tile>
 <tile id="88" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="89" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="90" type="Path" />
 <tile id="93" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="93" duration="240" />
   <frame tileid="94" duration="240" />
   <frame tileid="95" duration="240" />
   <frame tileid="96" duration="240" />
  </animation>
 </tile>
 <tile id="97" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="97" duration="240" />
   <frame tileid="98" duration="240" />
   <frame tileid="99" duration="240" />
   <frame tileid="100" duration="240" />
  </animation>
 </tile>
 <tile id="101" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="102" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="103" type="Path" />
 <tile id="106" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="106" duration="240" />
   <frame tileid="107" duration="240" />
   <frame tileid="108" duration="240" />
   <frame tileid="109" duration="240" />
  </animation>
 </tile>
 <tile id="110" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="110" duration="240" />
   <frame tileid="111" duration="240" />
   <frame tileid="112" duration="240" />
   <frame tileid="113" duration="240" />
  </animation>
 </tile>
 <tile id="114" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="115" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="116" type="Path" />
 <tile id="119" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="119" duration="240" />
   <frame tileid="120" duration="240" />
   <frame tileid="121" duration="240" />
   <frame tileid="122" duration="240" />
  </animation>
 </tile>
 <tile id="123" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="123" duration="240" />
   <frame tileid="124" duration="240" />
   <frame tileid="125" duration="240" />
   <frame tileid="126" duration="240" />
  </animation>
 </tile>
 <tile id="127" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="128" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="129" type="Path" />
 <tile id="132" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="132" duration="240" />
   <frame tileid="133" duration="240" />
   <frame tileid="134" duration="240" />
   <frame tileid="135" duration="240" />
  </animation>
 </tile>
 <tile id="136" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="136" duration="240" />
   <frame tileid="137" duration="240" />
   <frame tileid="138" duration="240" />
   <frame tileid="139" duration="240" />
  </animation>
 </tile>
 <tile id="140" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="141" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="142" type="Path" />
 <tile id="145" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="145" duration="240" />
   <frame tileid="146" duration="240" />
   <frame tileid="147" duration="240" />
   <frame tileid="148" duration="240" />
  </animation>
 </tile>
 <tile id="149" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="149" duration="240" />
   <frame tileid="150" duration="240" />
   <frame tileid="151" duration="240" />
   <frame tileid="152" duration="240" />
  </animation>
 </tile>
 <tile id="153" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="154" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="155" type="Path" />
 <tile id="158" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="158" duration="240" />
   <frame tileid="159" duration="240" />
   <frame tileid="160" duration="240" />
   <frame tileid="161" duration="240" />
  </animation>
 </tile>
 <tile id="162" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="162" duration="240" />
   <frame tileid="163" duration="240" />
   <frame tileid="164" duration="240" />
   <frame tileid="165" duration="240" />
  </animation>
 </tile>
 <tile id="166" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="167" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="168" type="Path" />
 <tile id="171" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="171" duration="240" />
   <frame tileid="172" duration="240" />
   <frame tileid="173" duration="240" />
   <frame tileid="174" duration="240" />
  </animation>
 </tile>
 <tile id="175" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="175" duration="240" />
   <frame tileid="176" duration="240" />
   <frame tileid="177" duration="240" />
   <frame tileid="178" duration="240" />
  </animation>
 </tile>
 <tile id="179" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="180" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="181" type="Path" />
 <tile id="184" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="184" duration="240" />
   <frame tileid="185" duration="240" />
   <frame tileid="186" duration="240" />
   <frame tileid="187" duration="240" />
  </animation>
 </tile>
 <tile id="188" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="188" duration="240" />
   <frame tileid="189" duration="240" />
   <frame tileid="190" duration="240" />
   <frame tileid="191" duration="240" />
  </animation>
 </tile>
 <tile id="192" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="193" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="194" type="Path" />
 <tile id="197" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="197" duration="240" />
   <frame tileid="198" duration="240" />
   <frame tileid="199" duration="240" />
   <frame tileid="200" duration="240" />
  </animation>
 </tile>
 <tile id="201" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="201" duration="240" />
   <frame tileid="202" duration="240" />
   <frame tileid="203" duration="240" />
   <frame tileid="204" duration="240" />
  </animation>
 </tile>
 <tile id="205" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="206" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="207" type="Path" />
 <tile id="210" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="210" duration="240" />
   <frame tileid="211" duration="240" />
   <frame tileid="212" duration="240" />
   <frame tileid="213" duration="240" />
  </animation>
 </tile>
 <tile id="214" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="214" duration="240" />
   <frame tileid="215" duration="240" />
   <frame tileid="216" duration="240" />
   <frame tileid="217" duration="240" />
  </animation>
 </tile>
 <tile id="218" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="219" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="220" type="Path" />
 <tile id="223" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="223" duration="240" />
   <frame tileid="224" duration="240" />
   <frame tileid="225" duration="240" />
   <frame tileid="226" duration="240" />
  </animation>
 </tile>
 <tile id="227" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="227" duration="240" />
   <frame tileid="228" duration="240" />
   <frame tileid="229" duration="240" />
   <frame tileid="230" duration="240" />
  </animation>
 </tile>
 <tile id="231" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="232" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="233" type="Path" />
 <tile id="236" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="236" duration="240" />
   <frame tileid="237" duration="240" />
   <frame tileid="238" duration="240" />
   <frame tileid="239" duration="240" />
  </animation>
 </tile>
 <tile id="240" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="240" duration="240" />
   <frame tileid="241" duration="240" />
   <frame tileid="242" duration="240" />
   <frame tileid="243" duration="240" />
  </animation>
 </tile>
 <tile id="244" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="245" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="246" type="Path" />
 <tile id="249" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="249" duration="240" />
   <frame tileid="250" duration="240" />
   <frame tileid="251" duration="240" />
   <frame tileid="252" duration="240" />
  </animation>
 </tile>
 <tile id="253" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="253" duration="240" />
   <frame tileid="254" duration="240" />
   <frame tileid="255" duration="240" />
   <frame tileid="256" duration="240" />
  </animation>
 </tile>
 <tile id="257" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="258" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="259" type="Path" />
 <tile id="262" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="262" duration="240" />
   <frame tileid="263" duration="240" />
   <frame tileid="264" duration="240" />
   <frame tileid="265" duration="240" />
  </animation>
 </tile>
 <tile id="266" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="266" duration="240" />
   <frame tileid="267" duration="240" />
   <frame tileid="268" duration="240" />
   <frame tileid="269" duration="240" />
  </animation>
 </tile>
 <tile id="270" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="271" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="272" type="Path" />
 <tile id="275" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="275" duration="240" />
   <frame tileid="276" duration="240" />
   <frame tileid="277" duration="240" />
   <frame tileid="278" duration="240" />
  </animation>
 </tile>
 <tile id="279" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="279" duration="240" />
   <frame tileid="280" duration="240" />
   <frame tileid="281" duration="240" />
   <frame tileid="282" duration="240" />
  </animation>
 </tile>
 <tile id="283" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="284" type="Cliff">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="292">
  <animation>
   <frame tileid="292" duration="600" />
   <frame tileid="293" duration="600" />
  </animation>
 </tile>
 <tile id="294">
  <animation>
   <frame tileid="294" duration="670" />
   <frame tileid="295" duration="670" />
  </animation>
 </tile>
 <tile id="296">
  <animation>
   <frame tileid="296" duration="740" />
   <frame tileid="297" duration="740" />
  </animation>
 </tile>
 <tile id="298">
  <animation>
   <frame tileid="298" duration="810" />
   <frame tileid="299" duration="810" />
  </animation>
 </tile>
 <tile id="300" type="Bridge" />
 <tile id="301" type="Bridge" />
 <tile id="302" type="Bridge" />
 <tile id="304" type="Block">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16" />
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="path" type="corner" tile="194">
   <wangcolor name="path" color="#dcb675" tile="-1" probability="1" />
   <wangtile tileid="12" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="25" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="38" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="51" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="64" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="77" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="90" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="103" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="116" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="129" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="142" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="155" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="168" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="181" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="194" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="clover" type="corner" tile="195">
   <wangcolor name="clover" color="#5ca34f" tile="-1" probability="1" />
   <wangtile tileid="13" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="26" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="39" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="52" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="65" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="78" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="91" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="104" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="117" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="130" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="143" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="156" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="169" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="182" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="195" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="water" type="corner" tile="197">
   <wangcolor name="water" color="#3f8fcb" tile="-1" probability="1" />
   <wangtile tileid="15" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="28" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="41" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="54" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="67" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="80" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="93" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="106" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="119" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="132" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="145" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="158" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="171" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="184" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="197" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="hill" type="corner" tile="205">
   <wangcolor name="hill" color="#82543f" tile="-1" probability="1" />
   <wangtile tileid="23" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="36" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="49" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="62" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="75" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="88" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="101" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="114" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="127" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="140" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="153" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="166" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="179" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="192" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="205" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="moss" type="corner" tile="196">
   <wangcolor name="moss" color="#48748a" tile="-1" probability="1" />
   <wangtile tileid="14" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="27" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="40" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="53" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="66" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="79" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="92" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="105" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="118" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="131" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="144" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="157" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="170" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="183" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="196" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="pool" type="corner" tile="201">
   <wangcolor name="pool" color="#2f6aa8" tile="-1" probability="1" />
   <wangtile tileid="19" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="32" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="45" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="58" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="71" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="84" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="97" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="110" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="123" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="136" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="149" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="162" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="175" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="188" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="201" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="rock" type="corner" tile="206">
   <wangcolor name="rock" color="#171528" tile="-1" probability="1" />
   <wangtile tileid="24" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="37" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="63" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="76" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="89" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="102" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="115" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="128" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="141" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="154" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="167" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="180" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="193" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="206" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>
